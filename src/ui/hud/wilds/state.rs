//! What the HUD shows of the Wilds, as plain data. Ages are in seconds.

use crate::level::Rgb;
use crate::scene::TextureId;
use crate::ui::hud_state::{Element, Hint};

#[derive(Default)]
pub(crate) struct WildsHud<'a> {
    /// The texture of [`Sign::sheet`](crate::ui::Sign::sheet).
    pub(crate) signs: TextureId,
    pub(crate) purse: Vec<Stock>,
    /// The snares that are held, unless none can be thrown here.
    pub(crate) snares: Option<Stock>,
    pub(crate) snare_control: Option<String>,
    pub(crate) party: Vec<Member<'a>>,
    /// A control that is named under the party, and what it does.
    pub(crate) reminder: Option<(String, &'a str)>,
    pub(crate) focus: Option<Focus<'a>>,
    pub(crate) dial: Option<Dial>,
    pub(crate) herald: Option<Herald<'a>>,
    pub(crate) story: Option<Story<'a>>,
    pub(crate) goal: Option<String>,
    pub(crate) threats: Vec<Threat>,
    /// The gains of the last few seconds, oldest first.
    pub(crate) gains: Vec<Gain>,
    /// The health that a companion has just given the player, and its age.
    pub(crate) healed: Option<(u32, f32)>,
    pub(crate) hint: Option<Hint>,
}

pub(crate) struct Stock {
    pub(crate) icon: Option<TextureId>,
    pub(crate) amount: u32,
}

pub(crate) struct Member<'a> {
    pub(crate) name: &'a str,
    pub(crate) level: u32,
    pub(crate) portrait: Option<TextureId>,
    /// The colour of its element.
    pub(crate) colour: Rgb,
    /// The share of its health that is left. It is 0 if it has fainted.
    pub(crate) left: f32,
    pub(crate) hurt_age: Option<f32>,
    pub(crate) healed_age: Option<f32>,
    pub(crate) is_buffed: bool,
    pub(crate) is_ailing: bool,
}

/// The creature or the station that the player is looking at.
#[derive(Default)]
pub(crate) struct Focus<'a> {
    pub(crate) name: String,
    pub(crate) element: Option<Element<'a>>,
    /// The share of its health that is left, if it is a foe.
    pub(crate) left: Option<f32>,
    /// A line of these follows. The first go if there is no room for all.
    pub(crate) notes: Vec<(String, Tone)>,
    /// Whether the player's latest blow was on it.
    pub(crate) is_hit: bool,
    /// The time since the player looked away.
    pub(crate) age: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tone {
    Plain,
    Notable,
    Good,
    Bad,
    Own(Rgb),
}

/// The ring round the crosshair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dial {
    /// The chance to bind, from 0 to 1.
    Chance(f32, Tone),
    /// A snare has held through `done` of `count` struggles. `jolt` dies away from 1 after each.
    Struggle { done: u32, count: u32, jolt: f32 },
}

/// News that is set in large letters.
pub(crate) struct Herald<'a> {
    pub(crate) heading: &'a str,
    pub(crate) line: &'a str,
    pub(crate) picture: Option<TextureId>,
    pub(crate) colour: Rgb,
    pub(crate) age: f32,
    /// The time until it has gone.
    pub(crate) remaining: f32,
}

/// A few lines that are told on arriving somewhere.
pub(crate) struct Story<'a> {
    pub(crate) heading: &'a str,
    pub(crate) text: &'a str,
    pub(crate) age: f32,
    /// The time until it has gone.
    pub(crate) remaining: f32,
}

/// Ground near the player that is about to erupt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Threat {
    /// In degrees clockwise from ahead, or `None` if they stand on it.
    pub(crate) bearing: Option<f32>,
    pub(crate) colour: Rgb,
}

pub(crate) struct Gain {
    pub(crate) icon: Option<TextureId>,
    pub(crate) name: String,
    pub(crate) amount: u32,
    pub(crate) age: f32,
}
