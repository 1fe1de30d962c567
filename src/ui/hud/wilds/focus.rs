//! What the player is looking at: its plate at the top, and the ring round the crosshair.

use glam::{IVec2, Vec2, ivec2};

use super::state::{Dial, Focus, Tone};
use crate::rules::text::Strings;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud::{combat, middle_width};
use crate::ui::hud_state::HudState;
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};
use crate::ui::text::{Align, CAPTION, LABEL};

/// The plate stays this long after the player has looked away.
const LINGER_SECONDS: f32 = 1.2;
const PLATE_HEIGHT: i32 = 54;
const NOTE_GAP: i32 = 18;
const RADIUS: i32 = 19;

/// Draws the plate from the row `top`. Returns the first free row below its place.
pub(super) fn plate(
    canvas: &mut Canvas,
    top: i32,
    hud_state: &HudState,
    focus: Option<&Focus>,
    strings: &Strings,
) -> i32 {
    let mut at = ivec2(canvas.size.x / 2, top);
    let Some(focus) = focus else {
        let boss = hud_state.boss.as_ref();
        let hit = hud_state.hit.iter().find(|hit| boss.is_some_and(|it| it.name == hit.target));
        if let Some(hit) = hit {
            combat::verdict(canvas, Area::around(at, IVec2::ZERO), hit, strings);
        }
        return top + if boss.is_some() { 20 } else { PLATE_HEIGHT };
    };
    let opacity = combat::fade_out(focus.age, LINGER_SECONDS, 0.3);
    if let Some(element) = focus.element {
        combat::name_plate(canvas, at, &focus.name, element, opacity);
    } else {
        let name = LABEL.fitted(&focus.name, middle_width(canvas));
        canvas.text_backdrop(at, LABEL.width(&name), opacity);
        canvas.text(at, Align::Centre, &name, LABEL, faded(BONE, opacity));
    }
    if let Some(left) = focus.left {
        at.y += 16;
        let gauge = Area::around(at, ivec2((middle_width(canvas) - 130).clamp(40, 130) / 2 * 2, 6));
        if let Some(hit) = hud_state.hit.as_ref().filter(|_| focus.is_hit) {
            combat::verdict(canvas, gauge, hit, strings);
        }
        canvas.gauge(gauge, &[(left, BLOOD)], opacity);
    }
    notes(canvas, at + ivec2(0, 17), &focus.notes, opacity);
    top + PLATE_HEIGHT
}

fn notes(canvas: &mut Canvas, centre: IVec2, mut notes: &[(String, Tone)], opacity: f32) {
    let room = middle_width(canvas).min(canvas.size.x - 2 * (super::side_width(canvas) + 20));
    let width = |notes: &[(String, Tone)]| {
        notes.iter().map(|(text, _)| CAPTION.width(text) + NOTE_GAP).sum::<i32>() - NOTE_GAP
    };
    while notes.len() > 1 && width(notes) > room {
        notes = &notes[1..];
    }
    if notes.is_empty() {
        return;
    }
    let width = width(notes).min(room);
    canvas.text_backdrop(centre, width, opacity);
    let mut at = centre - ivec2(width / 2, 0);
    for (index, (text, tone)) in notes.iter().enumerate() {
        if index > 0 {
            canvas.shape(at - ivec2(NOTE_GAP / 2, 0), Shape::Diamond(2), faded(ASH, opacity));
        }
        let (text, colour) = (CAPTION.fitted(text, room), faded(tone.colour(), opacity));
        at.x += canvas.text(at, Align::Left, &text, CAPTION, colour) + NOTE_GAP;
    }
}

pub(super) fn dial(canvas: &mut Canvas, dial: Dial) {
    let centre = canvas.picture / 2.0;
    let arc =
        |radius: i32, from: f32, to: f32| Shape::Arc(radius, [from, to].map(Heading::steps_in));
    match dial {
        Dial::Chance(chance, tone) => {
            canvas.shape_at_pixel(centre, arc(RADIUS, 0.0, 1.0), faded(BONE, 0.16));
            canvas.shape_at_pixel(centre, arc(RADIUS, 0.0, chance), faded(tone.colour(), 0.9));
        }
        Dial::Struggle { done, count, jolt } => {
            // The ring draws in as the snare holds, and each struggle forces it out again.
            let radius = RADIUS + 9 - (8 * done / count.max(1)) as i32 + (5.0 * jolt) as i32;
            let shake = Vec2::X * libm::sinf(jolt * 14.0) * jolt * 3.0 * canvas.scale;
            let gap = (0.25 / count as f32).min(0.025);
            for index in 0..count {
                let [from, to] = [index, index + 1].map(|it| it as f32 / count as f32);
                let colour = match (index + 1).cmp(&done) {
                    std::cmp::Ordering::Less => GOLD,
                    std::cmp::Ordering::Equal => mixed(GOLD, ALARM, jolt),
                    std::cmp::Ordering::Greater => faded(BONE, 0.4),
                };
                canvas.shape_at_pixel(centre + shake, arc(radius, from + gap, to - gap), colour);
            }
        }
    }
}
