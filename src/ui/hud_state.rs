//! What the HUD shows in one frame, as plain data. Ages are in seconds.

use glam::{DVec2, Vec2, Vec3};

use super::wilds_state::WildsHud;
use crate::game::wilds::Visit;
use crate::level::{Cell, Level, Pose, Rgb};
use crate::scene::TextureId;

pub(crate) struct HudState<'a> {
    /// The game time in seconds, for whatever pulses.
    pub(crate) seconds: f64,
    pub(crate) health: u32,
    pub(crate) full_health: u32,
    pub(crate) score: u32,
    pub(crate) gold: Purse,
    /// The picture of each key that is held.
    pub(crate) keys: Vec<TextureId>,
    pub(crate) weapon: Weapon<'a>,
    /// The weapon slots, in the order of their number keys from 1.
    pub(crate) slots: Vec<Slot>,
    pub(crate) conditions: Vec<Condition<'a>>,
    /// The latest blow that the player landed.
    pub(crate) hit: Option<Hit<'a>>,
    /// The wounds that the player took in the last two seconds.
    pub(crate) wounds: Vec<Wound>,
    pub(crate) boss: Option<Boss<'a>>,
    /// The messages of the last few seconds, oldest first.
    pub(crate) messages: Vec<Message>,
    pub(crate) automap: Automap<'a>,
    pub(crate) wilds: Option<WildsHud<'a>>,
}

pub(crate) struct Purse {
    pub(crate) amount: u32,
    pub(crate) capacity: u32,
    pub(crate) icon: TextureId,
}

pub(crate) struct Weapon<'a> {
    pub(crate) name: &'a str,
    /// The upgrade level, counted from 1.
    pub(crate) level: u32,
    pub(crate) element: Element<'a>,
    pub(crate) ammunition: Purse,
    /// The weapon's picture. It is square, and stands on the middle of the screen's lower edge.
    pub(crate) picture: TextureId,
    pub(crate) frame: u32,
    /// How far the picture has moved right and down, as shares of its side.
    pub(crate) offset: Vec2,
    /// The factor on its side, which is above 1 while recoil has it nearer the eye.
    pub(crate) zoom: f32,
    /// The light that falls on it; 1 changes nothing.
    pub(crate) light: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    pub(crate) name: &'a str,
    pub(crate) colour: Rgb,
}

pub(crate) struct Slot {
    pub(crate) is_owned: bool,
    pub(crate) is_in_hand: bool,
    pub(crate) can_fire: bool,
    /// The colour of the weapon's element.
    pub(crate) colour: Rgb,
}

/// A status or a buff on the player.
pub(crate) struct Condition<'a> {
    pub(crate) name: &'a str,
    pub(crate) is_harmful: bool,
    /// The share of its time that is left.
    pub(crate) left: f32,
}

pub(crate) struct Hit<'a> {
    pub(crate) age: f32,
    /// The elemental affinity: `Greater` for a strong hit, and `Less` for a weak one.
    pub(crate) affinity: std::cmp::Ordering,
    pub(crate) is_critical: bool,
    pub(crate) target: &'a str,
    pub(crate) target_element: Element<'a>,
    /// The share of the target's health that is left.
    pub(crate) left: f32,
}

pub(crate) struct Wound {
    pub(crate) age: f32,
    /// Where it came from, in degrees clockwise from straight ahead. Poison and floor traps have
    /// none.
    pub(crate) bearing: Option<f32>,
    /// The share of full health that it took.
    pub(crate) share: f32,
}

pub(crate) struct Boss<'a> {
    pub(crate) name: &'a str,
    pub(crate) element: Element<'a>,
    /// The share of its health that is left. A phase begins at each third.
    pub(crate) left: f32,
    /// How near the party is to dazing it, from 0 to 1.
    pub(crate) daze: f32,
    /// Whether blows do little or nothing to it for now.
    pub(crate) is_shielded: bool,
}

pub(crate) struct Message {
    pub(crate) age: f32,
    pub(crate) text: String,
}

/// The control that would work what is at hand, and what it would do.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Prompt<'a> {
    pub(crate) control: String,
    pub(crate) verb: &'a str,
}

/// Advice to a new player, and the control that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Hint {
    pub(crate) control: Option<String>,
    pub(crate) text: String,
}

/// All that the HUD shows which depends on the player's controls, or on what they have learnt.
#[derive(Debug, Default)]
pub(crate) struct Guidance<'a> {
    pub(crate) prompt: Option<Prompt<'a>>,
    pub(crate) hint: Option<Hint>,
    pub(crate) snare_control: Option<String>,
    pub(crate) send_control: Option<String>,
    pub(crate) journal_control: Option<String>,
}

/// What the minimap and the map of the stage show.
pub(crate) struct Automap<'a> {
    pub(crate) level: &'a Level,
    pub(crate) room: usize,
    /// Whether each room has been visited.
    pub(crate) visited: Vec<bool>,
    pub(crate) pose: Pose,
    /// Cells of this room that a secret wall has changed, and whether each is now a wall. A secret
    /// wall that has not moved must look like any other.
    pub(crate) moved_walls: Vec<(Cell, bool)>,
    /// The positions of the monsters and items near the player.
    pub(crate) blips: Vec<(DVec2, Blip)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blip {
    Enemy,
    Boss,
    Friend,
    Item,
    Key,
}

/// The results of a stage, for the screen at its end. Each pair is a count and its possible total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) stage: u32,
    pub(crate) name: String,
    pub(crate) kills: (u32, u32),
    pub(crate) secrets: (u32, u32),
    pub(crate) ticks: u64,
    pub(crate) score: u32,
    /// In the Wilds, how the visit went, and whether it beat the stage's best time.
    pub(crate) visit: Option<(Visit, bool)>,
}
