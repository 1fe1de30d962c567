//! What is drawn over the world during play.

mod combat;
mod gauges;
mod prompt;
#[cfg(test)]
mod tests;
pub(super) mod wilds;

use glam::{UVec2, Vec2, Vec3, ivec2};

use super::automap;
use super::canvas::Canvas;
use super::hud_state::{HudState, Message, Weapon};
use super::palette::{BONE, faded};
use super::text::{Align, BODY};
use crate::rules::text::Strings;
use crate::scene::{Fill, Quad};
pub(crate) use prompt::prompt;

/// The dots between the picture's edges and whatever stands in its corners.
const MARGIN: i32 = 16;
/// The width of what stands in either top corner, in dots.
const CORNER_WIDTH: i32 = automap::MINIMAP_SIDE + 8;
/// The side of the weapon's picture, as a share of the screen's height.
const WEAPON_SIDE: f32 = 0.68;
/// The weapon stands this many of its sides right of the middle, where there is room, so that its
/// flank shows and it points in at the crosshair.
const WEAPON_SHIFT: f32 = 0.32;
const MAX_MESSAGES: usize = 3;
const MESSAGE_SECONDS: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HudOptions {
    /// Whether the map of visited rooms is shown, in place of the minimap.
    pub(crate) shows_map: bool,
    /// Whether wounds redden the picture's edges, and low health pulses.
    pub(crate) has_flashes: bool,
    /// Whether the weapon sways and recoils, instead of standing still.
    pub(crate) has_sway: bool,
    /// The factor on the size of everything but the weapon.
    pub(crate) size: f32,
}

impl Default for HudOptions {
    fn default() -> Self {
        Self { shows_map: false, has_flashes: true, has_sway: true, size: 1.0 }
    }
}

/// Lays out the HUD for a picture of `size` pixels.
pub(crate) fn hud(
    hud_state: &HudState,
    strings: &Strings,
    size: UVec2,
    options: HudOptions,
) -> Vec<Quad> {
    let mut canvas = Canvas::zoomed(size, options.size);
    if options.shows_map {
        automap::stage_map(&mut canvas, &hud_state.automap, strings);
    } else if hud_state.health > 0 {
        weapon(&mut canvas, &hud_state.weapon, options.has_sway);
    }
    if options.has_flashes {
        combat::flash(&mut canvas, &hud_state.wounds);
    }
    // The fight goes on behind the map, so health still shows.
    match &hud_state.wilds {
        Some(wilds) => wilds::health(&mut canvas, hud_state, wilds, options.has_flashes),
        None => _ = gauges::health(&mut canvas, hud_state, options.has_flashes, gauges::KEYS_FOOT),
    }
    if !options.shows_map {
        gauges::weapons(&mut canvas, hud_state);
        if hud_state.wilds.is_none() {
            gauges::inventory(&mut canvas, hud_state, strings);
        }
        automap::minimap(&mut canvas, &hud_state.automap, MARGIN);
        combat::crosshair(&mut canvas, hud_state.hit.as_ref());
        combat::damage_indicators(&mut canvas, &hud_state.wounds);
        if let Some(wilds) = &hud_state.wilds {
            wilds::draw(&mut canvas, hud_state, wilds, strings);
        } else {
            let (top, width) =
                (combat::opponents(&mut canvas, hud_state, strings), middle_width(&canvas));
            messages(&mut canvas, &hud_state.messages, top, width, 2);
        }
    }
    canvas.finish()
}

fn weapon(canvas: &mut Canvas, weapon: &Weapon, has_sway: bool) {
    // The weapon is sunk a little, so that it can rise without showing the cut edge of its picture.
    const SUNK: f32 = 0.02;
    let (offset, zoom) = if has_sway { (weapon.offset, weapon.zoom) } else { (Vec2::ZERO, 1.0) };
    let side = ((canvas.picture.y * WEAPON_SIDE).min(canvas.picture.x) * zoom).round();
    let shift = WEAPON_SHIFT.min((canvas.picture.x / side - 1.0).max(0.0) / 2.0);
    let corner = Vec2::new(offset.x + shift - 0.5, (offset.y + SUNK).max(0.0) - 1.0);
    let low = (canvas.picture * Vec2::new(0.5, 1.0) + corner * side).round();
    let light = weapon.light.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0);
    let colour = light.to_array().map(|share| (share * 255.0) as u8);
    let fill = Fill::Picture { texture: weapon.picture, frame: weapon.frame };
    canvas.push([low, low + side], colour, fill);
}

/// Draws the latest messages from `top` down, in as many lines as stay clear of the crosshair,
/// or in the `fewest` that must show.
fn messages(canvas: &mut Canvas, messages: &[Message], top: i32, width: i32, fewest: i32) {
    const LINE: i32 = 18;
    let latest = &messages[messages.len().saturating_sub(MAX_MESSAGES)..];
    let lines = latest.iter().flat_map(|message| {
        let lines = BODY.wrapped(&message.text, width).into_iter().take(3);
        lines.map(|line| (line, 2.0 * (MESSAGE_SECONDS - message.age)))
    });
    let lines = Vec::from_iter(lines);
    let room = ((canvas.size.y / 2 - top) / LINE).max(fewest) as usize;
    for ((line, opacity), row) in lines[lines.len().saturating_sub(room)..].iter().zip(0..) {
        let at = ivec2(canvas.size.x / 2, top + row * LINE);
        canvas.text_backdrop(at, BODY.width(line), *opacity);
        canvas.text(at, Align::Centre, line, BODY, faded(BONE, *opacity));
    }
}

/// The free width between what stands in the two top corners, in dots.
fn middle_width(canvas: &Canvas) -> i32 {
    (canvas.size.x - 2 * (CORNER_WIDTH + MARGIN)).max(canvas.size.x * 2 / 5)
}
