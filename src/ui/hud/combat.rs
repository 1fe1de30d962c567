//! Combat feedback: the crosshair, the opponent's health, and where damage came from.

use std::cmp::Ordering;

use glam::{IVec2, Vec2, ivec2};

use super::{MARGIN, middle_width};
use crate::rules::text::{Strings, UiText};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud_state::{Element, Hit, HudState, Wound};
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};
use crate::ui::text::{Align, CAPTION, LABEL};

// How long each thing shows, in seconds.
const MARKER_SECONDS: f32 = 0.3;
const WORD_SECONDS: f32 = 1.2;
const TARGET_SECONDS: f32 = 3.0;
const FLASH_SECONDS: f32 = 0.45;
const BEARING_SECONDS: f32 = 1.6;

/// An opacity that fades to 0 over the last `ending` share of `seconds`. Before that it is above 1.
pub(super) fn fade_out(age: f32, seconds: f32, ending: f32) -> f32 {
    (seconds - age) / (seconds * ending)
}

/// The colour of a hit, and the word for how the elements met.
fn affinity(hit: &Hit) -> (Colour, Option<UiText>) {
    match hit.affinity {
        Ordering::Greater => (GOLD, Some(UiText::HudStrong)),
        Ordering::Equal => (WHITE, None),
        Ordering::Less => (FROST, Some(UiText::HudWeak)),
    }
}

pub(super) fn crosshair(canvas: &mut Canvas, hit: Option<&Hit>) {
    let centre = canvas.picture / 2.0;
    canvas.shape_at_pixel(centre, Shape::Crosshair, faded(BONE, 0.9));
    let Some(hit) = hit else { return };
    let colour = if hit.is_critical { ALARM } else { affinity(hit).0 };
    let colour = faded(colour, fade_out(hit.age, MARKER_SECONDS, 0.5));
    let length = if hit.affinity == Ordering::Less { 5 } else { 10 };
    let reach = ((8.0 + (hit.age * 24.0).min(3.0)) * canvas.scale).round();
    for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
        let mark = Shape::HitMark(Heading::of(corner), length);
        canvas.shape_at_pixel(centre + corner * reach, mark, colour);
    }
}

/// Draws the health of the boss, if there is one. Returns the first free row.
pub(super) fn boss_gauge(canvas: &mut Canvas, hud_state: &HudState) -> i32 {
    let mut at = ivec2(canvas.size.x / 2, MARGIN + 2);
    if let Some(boss) = &hud_state.boss {
        name_plate(canvas, at, boss.name, boss.element, 1.0);
        let width = (middle_width(canvas) - 12).min(396) / 12 * 12;
        let gauge = Area::around(at + ivec2(0, 17), ivec2(width, 10));
        canvas.gauge(gauge, &[(boss.left, if boss.is_shielded { ASH } else { BLOOD })], 1.0);
        let length = (width as f32 * boss.daze.min(1.0)) as i32;
        if length > 0 {
            canvas.fill(Area::new(gauge.low.x, gauge.high().y + 4, length, 2), GOLD);
        }
        for third in 1..3 {
            let is_ahead = boss.left * 3.0 > third as f32;
            let mark = ivec2(gauge.low.x + width * third / 3, gauge.centre().y);
            canvas.shape(mark, Shape::Socket(8), mixed(GOLD, BRONZE, 0.4));
            canvas.shape(mark, Shape::Diamond(4), if is_ahead { GOLD } else { SLATE });
        }
        at.y += 36;
    }
    at.y
}

/// Draws the health of the boss and the latest target. Returns the first free row below them.
pub(super) fn opponents(canvas: &mut Canvas, hud_state: &HudState, strings: &Strings) -> i32 {
    let at = ivec2(canvas.size.x / 2, boss_gauge(canvas, hud_state));
    let Some(hit) = &hud_state.hit else { return at.y + 38 };
    if hud_state.boss.as_ref().is_some_and(|boss| boss.name == hit.target) {
        verdict(canvas, Area::around(at, IVec2::ZERO), hit, strings);
    } else {
        let opacity = fade_out(hit.age, TARGET_SECONDS, 0.2);
        let width = (middle_width(canvas) - 130).clamp(40, 110) / 2 * 2;
        name_plate(canvas, at, hit.target, hit.target_element, opacity);
        let gauge = Area::around(at + ivec2(0, 16), ivec2(width, 6));
        verdict(canvas, gauge, hit, strings);
        canvas.gauge(gauge, &[(hit.left, BLOOD)], opacity);
    }
    at.y + 38
}

/// Says how well a blow landed, to either side of an area and so well clear of the target itself.
pub(super) fn verdict(canvas: &mut Canvas, beside: Area, hit: &Hit, strings: &Strings) {
    let (colour, word) = affinity(hit);
    let critical = hit.is_critical.then_some(UiText::HudCritical);
    let opacity = fade_out(hit.age, WORD_SECONDS, 0.4);
    let sides = [(word, colour, 1), (critical, ALARM, -1)];
    let words = Vec::from_iter(sides.into_iter().filter_map(|(word, colour, side)| {
        let word = CAPTION.fitted(strings.text(word?), middle_width(canvas) / 2);
        let aside = (beside.size.x + CAPTION.width(&word)) / 2 + 6;
        Some((beside.centre() + ivec2(side * aside, 0), word, mixed(colour, WHITE, 0.15)))
    }));
    for (at, word, _) in &words {
        canvas.text_backdrop(*at, CAPTION.width(word), opacity);
    }
    for (at, word, colour) in &words {
        canvas.text(*at, Align::Centre, word, CAPTION, faded(*colour, opacity));
    }
}

pub(super) fn name_plate(
    canvas: &mut Canvas,
    at: IVec2,
    name: &str,
    element: Element,
    opacity: f32,
) {
    const GAP: i32 = 18;
    let (colour, room) = (faded(opaque(element.colour), opacity), middle_width(canvas));
    let element = CAPTION.fitted(element.name, room / 3);
    let name = LABEL.fitted(name, room - GAP - CAPTION.width(&element));
    let width = LABEL.width(&name) + GAP + CAPTION.width(&element);
    canvas.text_backdrop(at, width, opacity);
    let mut at = at - ivec2(width / 2, 0);
    at.x += canvas.text(at, Align::Left, &name, LABEL, faded(BONE, opacity));
    canvas.shape(at + ivec2(GAP / 2, 1), Shape::Diamond(3), colour);
    canvas.text(at + ivec2(GAP, 1), Align::Left, &element, CAPTION, colour);
}

/// Points to the side that each blow came from.
pub(super) fn damage_indicators(canvas: &mut Canvas, wounds: &[Wound]) {
    const MAX_SHOWN: usize = 4;
    let aimed = wounds.iter().rev().filter_map(|wound| Some((wound.bearing?, wound.age)));
    for (bearing, age) in aimed.take(MAX_SHOWN) {
        let colour = faded(mixed(ALARM, BLOOD, 0.4), fade_out(age, BEARING_SECONDS, 0.6));
        bearing_arc(canvas, bearing, colour);
    }
}

/// Draws an arc with a barb round the crosshair, so many degrees clockwise from ahead.
pub(super) fn bearing_arc(canvas: &mut Canvas, bearing: f32, colour: Colour) {
    let radius = (canvas.size.min_element() / 5).min(84);
    let direction = Vec2::from_angle(bearing.to_radians()).rotate(Vec2::NEG_Y);
    let middle = canvas.picture / 2.0 + direction * radius as f32 * canvas.scale;
    canvas.shape_at_pixel(middle, Shape::WoundArc(Heading::of(direction), radius), colour);
}

/// Reddens the edges only: a wash over the whole picture would cost a slow adapter a frame.
pub(super) fn flash(canvas: &mut Canvas, wounds: &[Wound]) {
    let force = |wound: &Wound| (0.5 + 3.0 * wound.share) * (1.0 - wound.age / FLASH_SECONDS);
    let force = wounds.iter().map(force).fold(0.0, f32::max).min(1.0);
    let colour = faded(mixed(BLOOD, INK, 0.42), 0.8 * force);
    let depth = canvas.size.min_element() / 14;
    let (whole, inner) = (canvas.picture, canvas.picture - (depth as f32 * canvas.scale).ceil());
    for axis in IVec2::AXES {
        canvas.ramp([Vec2::ZERO, whole], -depth * axis, colour);
        canvas.ramp([inner * axis.as_vec2(), whole], depth * axis, colour);
    }
}
