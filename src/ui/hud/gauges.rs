//! The HUD's corners: health and conditions, the weapon and its ammunition, and the inventory.

use glam::{IVec2, Vec2, ivec2};

use super::{CORNER_WIDTH, MARGIN};
use crate::rules::text::{Strings, UiText};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud_state::{HudState, Slot};
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};
use crate::ui::text::{Align, BUTTON, CAPTION, FIGURE, LABEL, SMALL};

pub(super) const GAUGE: IVec2 = ivec2(150, 10);
/// The dots from the top of a gauge up to the middle of its figure.
const FIGURE_RISE: i32 = 17;
/// Below this share, health and ammunition call for attention.
const LOW: f32 = 0.25;
const KEYS_PER_ROW: i32 = 4;
const KEY_PITCH: i32 = 22;
/// The first row of keys begins this far down.
const KEYS_TOP: i32 = MARGIN + 38;
pub(super) const KEYS_FOOT: i32 = KEYS_TOP + 2 * KEY_PITCH;

fn share(amount: u32, capacity: u32) -> f32 {
    amount as f32 / capacity.max(1) as f32
}

/// The place of a gauge at the foot of the picture, whose left end is at `x`.
fn foot_gauge(canvas: &Canvas, x: i32) -> Area {
    Area { low: ivec2(x, canvas.size.y - MARGIN - GAUGE.y), size: GAUGE }
}

/// Draws the most that a figure can be, on the figure's baseline. Returns its width.
fn limit(canvas: &mut Canvas, at: IVec2, align: Align, most: u32) -> i32 {
    let at = at + ivec2(0, FIGURE.drop() - SMALL.drop());
    canvas.text(at, align, &format!("/ {most}"), SMALL, ASH)
}

/// Draws the health, and conditions up to the row `top`. Returns where the figures end.
pub(super) fn health(
    canvas: &mut Canvas,
    hud_state: &HudState,
    has_flashes: bool,
    top: i32,
) -> IVec2 {
    let left = share(hud_state.health, hud_state.full_health);
    let pulses = left < LOW && has_flashes && hud_state.health > 0;
    let pulse = if pulses { 0.5 + 0.5 * libm::sin(hud_state.seconds * 7.0) as f32 } else { 0.0 };
    // What was just lost stays pale for a moment, and then drains.
    let lost = hud_state.wounds.iter().map(|wound| wound.share * (1.0 - wound.age).clamp(0.0, 1.0));
    let lost: f32 = lost.sum();
    let pale = (if lost > 0.0 { left + lost } else { 0.0 }, BONE);
    let gauge = foot_gauge(canvas, MARGIN);
    canvas.gauge(gauge, &[pale, (left, mixed(BLOOD, ALARM, pulse))], 1.0);

    let at = gauge.low + ivec2(31, -FIGURE_RISE);
    canvas.shape(at - ivec2(16, 0), Shape::Heart, mixed(WHITE, INK, 0.4 * pulse));
    let colour = if left < LOW { ALARM } else { WHITE };
    let width = canvas.text(at, Align::Left, &hud_state.health.to_string(), FIGURE, colour);
    let mut end = at + ivec2(width + 4, 0);
    end.x += limit(canvas, end, Align::Left, hud_state.full_health);

    let rows = (0..6).map(|row| ivec2(MARGIN + 18, at.y - 34 - row * 22));
    let rows = rows.take_while(|at| at.y > top);
    for (condition, at) in hud_state.conditions.iter().zip(rows) {
        let (colour, direction) =
            if condition.is_harmful { (ALARM, Vec2::Y) } else { (MOSS, Vec2::NEG_Y) };
        canvas.shape(at - ivec2(9, 0), Shape::Chevron(Heading::of(direction)), colour);
        let name = CAPTION.fitted(condition.name, GAUGE.x - 18);
        canvas.text(at, Align::Left, &name, CAPTION, mixed(colour, WHITE, 0.35));
        canvas.bar(Area::new(at.x, at.y + 8, 56, 2), condition.left, colour);
    }
    end
}

pub(super) fn weapons(canvas: &mut Canvas, hud_state: &HudState) {
    let (weapon, purse) = (&hud_state.weapon, &hud_state.weapon.ammunition);
    let colour = opaque(weapon.element.colour);
    let is_endless = purse.capacity == 0;
    let left = if is_endless { 1.0 } else { share(purse.amount, purse.capacity) };
    let gauge = foot_gauge(canvas, canvas.size.x - MARGIN - GAUGE.x);
    canvas.gauge(gauge, &[(left, colour)], 1.0);

    let right = ivec2(gauge.high().x - 4, gauge.low.y - FIGURE_RISE);
    let mut at = right;
    if !is_endless {
        at.x -= limit(canvas, at, Align::Right, purse.capacity) + 4;
    }
    let amount = if is_endless { "∞".to_owned() } else { purse.amount.to_string() };
    let tone = if left < LOW / 2.0 { ALARM } else { WHITE };
    at.x -= canvas.text(at, Align::Right, &amount, FIGURE, tone);
    canvas.icon(Area::around(at - ivec2(17, 1), IVec2::splat(26)), purse.icon);

    let mut at = right - ivec2(0, 25);
    let name = match weapon.level {
        0 | 1 => weapon.name.to_owned(),
        level => format!("{} Lv {level}", weapon.name),
    };
    if !weapon.element.name.is_empty() {
        let element = CAPTION.fitted(weapon.element.name, GAUGE.x / 2);
        at.x -= canvas.text(at + IVec2::Y, Align::Right, &element, CAPTION, colour) + 16;
        canvas.shape(at + ivec2(8, 1), Shape::Diamond(3), colour);
    }
    canvas.text(at, Align::Right, &LABEL.fitted(&name, at.x - MARGIN - GAUGE.x), LABEL, BONE);

    const PITCH: i32 = 25;
    let first = right - ivec2(PITCH * hud_state.slots.len() as i32 - 16, 48);
    for (each, index) in hud_state.slots.iter().zip(0..) {
        slot(canvas, first + ivec2(index * PITCH, 0), index + 1, each);
    }
}

fn slot(canvas: &mut Canvas, centre: IVec2, number: i32, slot: &Slot) {
    if !slot.is_owned {
        return canvas.shape(centre, Shape::Socket(4), faded(ASH, 0.55));
    }
    let element = opaque(slot.colour);
    let (radius, rim, digit) = match slot.is_in_hand {
        true => (12, element, WHITE),
        false => (10, mixed(element, SLATE, 0.55), ASH),
    };
    canvas.shape(centre, Shape::Socket(radius), rim);
    let digit = if slot.can_fire { digit } else { ALARM };
    canvas.text(centre, Align::Centre, &number.to_string(), CAPTION, digit);
}

pub(super) fn inventory(canvas: &mut Canvas, hud_state: &HudState, strings: &Strings) {
    let (gold, at) = (&hud_state.gold, ivec2(MARGIN + 26, MARGIN + 9));
    canvas.icon(Area::around(at - ivec2(15, 2), IVec2::splat(24)), gold.icon);
    let width =
        canvas.text(at, Align::Left, &gold.amount.to_string(), BUTTON, mixed(GOLD, WHITE, 0.4));
    if gold.capacity > 0 && gold.amount >= gold.capacity {
        let at = at + ivec2(width + 3, BUTTON.drop() - SMALL.drop());
        canvas.text(at, Align::Left, &format!("/ {}", gold.capacity), SMALL, ASH);
    }

    let (at, score) = (ivec2(MARGIN, at.y + 20), hud_state.score.to_string());
    let label = CAPTION.fitted(strings.text(UiText::HudScore), CORNER_WIDTH / 2);
    let width = canvas.text(at, Align::Left, &label, CAPTION, BONE);
    canvas.text(at + ivec2(width + 6, 0), Align::Left, &score, CAPTION, WHITE);

    for (&key, index) in hud_state.keys.iter().zip(0..3 * KEYS_PER_ROW) {
        let place = ivec2(index % KEYS_PER_ROW, index / KEYS_PER_ROW) * KEY_PITCH;
        canvas.icon(Area { low: ivec2(MARGIN - 4, KEYS_TOP) + place, size: IVec2::splat(28) }, key);
    }
}
