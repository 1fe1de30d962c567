//! The HUD of the Wilds: the party, the purse, snares, the creature in view, news and hints.

mod focus;
mod news;
mod party;
pub(crate) mod state;
mod story;
#[cfg(test)]
mod tests;

use super::{CORNER_WIDTH, MARGIN, combat, gauges};
use crate::rules::text::Strings;
use crate::scene::{Fill, TextureId};
use crate::ui::Sign;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud_state::HudState;
use crate::ui::palette::*;
use state::{Threat, Tone, WildsHud};

/// A canvas of fewer dots across has no room for names at its sides.
const ROOMY_WIDTH: i32 = 600;
const ROOMY_SIDE: i32 = 150;
/// A canvas of this many dots down has room for a herald between the crosshair and a hint.
const TALL_HEIGHT: i32 = 400;

/// Draws all that the Wilds have in place of the score, the opponents and the messages.
pub(super) fn draw(canvas: &mut Canvas, hud_state: &HudState, wilds: &WildsHud, strings: &Strings) {
    party::purse(canvas, wilds, &hud_state.keys);
    party::members(canvas, wilds, strings);
    party::snares(canvas, wilds);
    let below_goal = story::goal(canvas, wilds.goal.as_deref());
    news::gains(canvas, below_goal, &wilds.gains);
    threats(canvas, &wilds.threats);
    if let Some(dial) = wilds.dial {
        focus::dial(canvas, dial);
    }
    let mut top = combat::boss_gauge(canvas, hud_state);
    let width = (canvas.size.x - 2 * (side_width(canvas) + MARGIN + 4)).max(canvas.size.x / 3);
    if let Some(story) = wilds.story.as_ref().filter(|_| wilds.herald.is_none()) {
        top = story::story(canvas, top, width, story);
    }
    top = focus::plate(canvas, top, hud_state, wilds.focus.as_ref(), strings);
    match &wilds.herald {
        // A guardian's face is where a herald would be.
        Some(herald) if hud_state.boss.is_some() && canvas.size.y >= TALL_HEIGHT => {
            news::herald(canvas, canvas.size.y / 2 + 66, width, herald, wilds.signs);
        }
        Some(herald) => top = news::herald(canvas, top, width, herald, wilds.signs),
        None => {}
    }
    if let Some(hint) = &wilds.hint {
        top = news::hint(canvas, top, width, hint);
    }
    super::messages(
        canvas,
        &hud_state.messages,
        top,
        width,
        i32::from(top < canvas.size.y / 2 + 10),
    );
}

/// Points to each mark that is near. One underfoot is shown on every side.
fn threats(canvas: &mut Canvas, threats: &[Threat]) {
    const MAX_SHOWN: usize = 4;
    for threat in threats.iter().take(MAX_SHOWN) {
        let bearings = threat.bearing.map_or(vec![45.0, 135.0, 225.0, 315.0], |it| vec![it]);
        for bearing in bearings {
            combat::bearing_arc(canvas, bearing, faded(opaque(threat.colour), 0.85));
        }
    }
}

/// Draws the player's health, with their conditions as far up as the party leaves room.
pub(super) fn health(canvas: &mut Canvas, hud_state: &HudState, wilds: &WildsHud, pulses: bool) {
    let end = gauges::health(canvas, hud_state, pulses, party::foot(canvas, wilds) + 6);
    if let Some((amount, age)) = wilds.healed {
        party::healing(canvas, end, amount, age);
    }
}

fn is_roomy(canvas: &Canvas) -> bool {
    canvas.size.x >= ROOMY_WIDTH
}

/// The width of the party on the left, and of the gains on the right.
fn side_width(canvas: &Canvas) -> i32 {
    if is_roomy(canvas) { ROOMY_SIDE } else { CORNER_WIDTH }
}

impl Tone {
    fn colour(self) -> Colour {
        match self {
            Self::Plain => BONE,
            Self::Notable => GOLD,
            Self::Good => MOSS,
            Self::Bad => ALARM,
            Self::Own(colour) => mixed(opaque(colour), WHITE, 0.2),
        }
    }
}

fn picture(canvas: &mut Canvas, area: Area, texture: Option<TextureId>, colour: Colour) {
    if let Some(texture) = texture {
        canvas.push(canvas.corners(area), colour, Fill::Picture { texture, frame: 0 });
    }
}

fn sign(canvas: &mut Canvas, area: Area, (texture, sign): (TextureId, Sign), colour: Colour) {
    canvas.push(canvas.corners(area), colour, Fill::Picture { texture, frame: sign as u32 });
}
