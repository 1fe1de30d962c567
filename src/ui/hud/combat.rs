//! Combat feedback: the crosshair, the opponent's health, and where damage came from.

use std::cmp::Ordering;

use glam::{IVec2, Vec2, ivec2};

use super::{MARGIN, middle_width};
use crate::rules::text::{Strings, UiText};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud_state::{Element, Hit, HudState, Wound};
use crate::ui::palette::*;
use crate::ui::text::{self, Align, LINE};

// How long each thing shows, in seconds.
const MARKER_SECONDS: f32 = 0.3;
const WORD_SECONDS: f32 = 0.9;
const TARGET_SECONDS: f32 = 3.0;
const FLASH_SECONDS: f32 = 0.45;
const BEARING_SECONDS: f32 = 1.6;

/// An opacity that fades to 0 over the last `ending` share of `seconds`. Before that it is above 1.
fn fade_out(age: f32, seconds: f32, ending: f32) -> f32 {
    (seconds - age) / (seconds * ending)
}

pub(super) fn crosshair(canvas: &mut Canvas, hit: Option<&Hit>, strings: &Strings) {
    let centre = canvas.size / 2;
    canvas.shape(centre, faded(BONE, 0.85), |dot| {
        dot.abs().min_element() < 1.0 && (3.0..6.0).contains(&dot.abs().max_element())
    });
    let Some(hit) = hit else { return };
    let (colour, word) = match hit.affinity {
        Ordering::Greater => (GOLD, Some(UiText::HudStrong)),
        Ordering::Equal => (WHITE, None),
        Ordering::Less => (FROST, Some(UiText::HudWeak)),
    };
    let marker = if hit.is_critical { ALARM } else { colour };
    let marker = faded(marker, fade_out(hit.age, MARKER_SECONDS, 0.5));
    let reach = if hit.affinity == Ordering::Less { 1.0 } else { 3.0 };
    for corner in [IVec2::ONE, IVec2::NEG_ONE, ivec2(1, -1), ivec2(-1, 1)] {
        let direction = corner.as_vec2();
        canvas.shape(centre + corner * (7 + (hit.age * 12.0).min(4.0) as i32), marker, |dot| {
            dot.perp_dot(direction).abs() < 1.5 && dot.dot(direction).abs() <= 2.0 * reach
        });
    }

    let words = [(word, colour), (hit.is_critical.then_some(UiText::HudCritical), ALARM)];
    let mut at = centre + ivec2(22, -LINE - (hit.age.min(1.0) * 10.0) as i32);
    for (word, colour) in words.into_iter().filter_map(|(word, colour)| Some((word?, colour))) {
        let colour = faded(colour, fade_out(hit.age, WORD_SECONDS, 0.4));
        canvas.text(at, Align::Left, strings.text(word), colour);
        at.y -= LINE + 1;
    }
}

/// Draws the health of the boss and the latest target. Returns the first free row below them.
pub(super) fn opponents(canvas: &mut Canvas, hud_state: &HudState) -> i32 {
    let mut at = ivec2(canvas.size.x / 2, MARGIN - 4);
    if let Some(boss) = &hud_state.boss {
        name_plate(canvas, at, boss.name, boss.element, 1.0);
        let width = (middle_width(canvas) - 24).min(420) / 6 * 6;
        let bar = Area::new(at.x - width / 2, at.y + LINE + 5, width, 8);
        canvas.bar(bar, boss.left, BLOOD);
        canvas.frame(bar.grown(1));
        for third in 1..3 {
            let is_ahead = boss.left * 3.0 > third as f32;
            let mark = ivec2(bar.low.x + width * third / 3, bar.centre().y);
            canvas.diamond(mark, 8.0, INK);
            canvas.diamond(mark, 6.0, if is_ahead { GOLD } else { SLATE });
        }
        at.y += LINE + 20;
    }
    let is_boss = |hit: &Hit| hud_state.boss.as_ref().is_some_and(|boss| boss.name == hit.target);
    if let Some(hit) = hud_state.hit.as_ref().filter(|hit| !is_boss(hit)) {
        let opacity = fade_out(hit.age, TARGET_SECONDS, 0.2);
        name_plate(canvas, at, hit.target, hit.target_element, opacity);
        canvas.bar(Area::new(at.x - 50, at.y + LINE + 2, 100, 4), hit.left, faded(BLOOD, opacity));
    }
    at.y + LINE + 12
}

fn name_plate(canvas: &mut Canvas, at: IVec2, name: &str, element: Element, opacity: f32) {
    const GAP: i32 = 20;
    let colour = faded(opaque(element.colour), opacity);
    let name = text::fitted(name, middle_width(canvas) - GAP - text::width(element.name));
    let width = text::width(&name) + GAP + text::width(element.name);
    canvas.text_backdrop(at, width, opacity);
    let mut at = at - ivec2(width / 2, 0);
    at.x += canvas.text(at, Align::Left, &name, faded(BONE, opacity));
    canvas.diamond(at + ivec2(GAP / 2 + 2, 9), 4.0, colour);
    canvas.text(at + ivec2(GAP, 0), Align::Left, element.name, colour);
}

/// Draws an arc with an arrow around the crosshair, on the side that each blow came from.
pub(super) fn damage_indicators(canvas: &mut Canvas, wounds: &[Wound]) {
    const MAX_SHOWN: usize = 4;
    let (centre, radius) = (canvas.size / 2, canvas.size.min_element() as f32 * 0.2);
    let aimed = wounds.iter().rev().filter_map(|wound| Some((wound.bearing?, wound.age)));
    for (bearing, age) in aimed.take(MAX_SHOWN) {
        let colour = faded(ALARM, fade_out(age, BEARING_SECONDS, 0.6));
        let direction = Vec2::from_angle(bearing.to_radians()).rotate(Vec2::NEG_Y);
        let middle = (direction * radius).round();
        canvas.large_shape(centre + middle.as_ivec2(), 4, colour, |dot| {
            let (out, aside) = ((middle + dot).length() - radius, dot.perp_dot(direction).abs());
            out > -2.0 && (out < 3.5 - aside / 5.0 || out < 12.0 - aside * 1.3)
        });
    }
}

/// Reddens the edges only: a wash over the whole picture would cost a slow adapter a frame.
pub(super) fn flash(canvas: &mut Canvas, wounds: &[Wound]) {
    const BANDS: i32 = 6;
    let force = |wound: &Wound| (0.5 + 3.0 * wound.share) * (1.0 - wound.age / FLASH_SECONDS);
    let force = wounds.iter().map(force).fold(0.0, f32::max).min(1.0);
    // The area is a dot larger than the canvas, to cover the pixels that make no whole dot.
    let whole = Area { low: IVec2::ZERO, size: canvas.size + 1 };
    let thickness = canvas.size.min_element() / 80;
    for band in 0..BANDS {
        let depth = (BANDS - band) as f32 / BANDS as f32;
        let colour = faded(BLOOD, 0.7 * force * depth * depth);
        canvas.border(whole.grown(-band * thickness), thickness, colour);
    }
}
