//! The HUD's corners: health and conditions, the weapon and its ammunition, and the inventory.

use glam::{IVec2, Vec2, ivec2};

use super::MARGIN;
use crate::rules::text::{Strings, UiText};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud_state::{HudState, Slot};
use crate::ui::palette::*;
use crate::ui::text::{Align, LINE};

const GAUGE_WIDTH: i32 = 156;
const BAR_HEIGHT: i32 = 10;
/// Below this share, health and ammunition call for attention.
const LOW: f32 = 0.25;

fn share(amount: u32, capacity: u32) -> f32 {
    amount as f32 / capacity.max(1) as f32
}

/// The framed bar at the foot of the picture, whose left end is at `x`.
fn foot_bar(canvas: &mut Canvas, x: i32, share: f32, colour: Colour) -> Area {
    let area = Area::new(x, canvas.size.y - MARGIN - BAR_HEIGHT, GAUGE_WIDTH, BAR_HEIGHT);
    canvas.bar(area, share, colour);
    canvas.frame(area.grown(1));
    area
}

pub(super) fn health(canvas: &mut Canvas, hud_state: &HudState, has_flashes: bool) {
    let left = share(hud_state.health, hud_state.full_health);
    let pulses = left < LOW && has_flashes && hud_state.health > 0;
    let pulse = if pulses { 0.5 + 0.5 * libm::sin(hud_state.seconds * 7.0) as f32 } else { 0.0 };
    let bar = foot_bar(canvas, MARGIN + 2, left, mixed(BLOOD, ALARM, pulse));

    // What was just lost stays pale for a moment, and then drains.
    let lost = hud_state.wounds.iter().map(|wound| wound.share * (1.0 - wound.age).clamp(0.0, 1.0));
    let [from, width] = [left, lost.sum()].map(|share| (share * GAUGE_WIDTH as f32).ceil() as i32);
    canvas.fill(Area::new(bar.low.x + from, bar.low.y, width, BAR_HEIGHT).within(bar), BONE);

    let top = bar.low.y - 2 * LINE - 3;
    canvas.shape(ivec2(bar.low.x + 8, top + 19), mixed(BLOOD, ALARM, 0.4 + 0.6 * pulse), |dot| {
        let dot = dot.with_x(dot.x.abs());
        dot.distance(Vec2::new(3.3, -2.6)) < 3.8 || (dot.y > -1.0 && dot.x + dot.y < 7.2)
    });
    let (at, colour) = (ivec2(bar.low.x + 22, top), if left < LOW { ALARM } else { BONE });
    let width = canvas.heading(at, Align::Left, &hud_state.health.to_string(), 2, colour);
    canvas.text(
        at + ivec2(width + 4, 14),
        Align::Left,
        &format!("/{}", hud_state.full_health),
        ASH,
    );

    for (condition, row) in hud_state.conditions.iter().zip(1..=6) {
        let at = ivec2(bar.low.x, top - row * (LINE + 6));
        let colour = if condition.is_harmful { ALARM } else { MOSS };
        let direction = if condition.is_harmful { Vec2::Y } else { Vec2::NEG_Y };
        canvas.arrow(at + ivec2(6, 9), direction, 6.0, colour);
        canvas.text(at + ivec2(16, 0), Align::Left, condition.name, colour);
        canvas.bar(Area::new(at.x + 16, at.y + LINE + 1, 64, 2), condition.left, colour);
    }
}

pub(super) fn weapons(canvas: &mut Canvas, hud_state: &HudState) {
    let (weapon, purse) = (&hud_state.weapon, &hud_state.weapon.ammunition);
    let colour = opaque(weapon.element.colour);
    let is_endless = purse.capacity == 0;
    let left = if is_endless { 1.0 } else { share(purse.amount, purse.capacity) };
    let x = canvas.size.x - MARGIN - 2 - GAUGE_WIDTH;
    let bar = foot_bar(canvas, x, left, mixed(colour, INK, 0.15));

    let (right, top) = (bar.high().x, bar.low.y - 2 * LINE - 3);
    let mut at = ivec2(right, top);
    if !is_endless {
        at.x -= canvas.text(at + ivec2(0, 14), Align::Right, &format!("/{}", purse.capacity), ASH);
    }
    let amount = if is_endless { "∞".to_owned() } else { purse.amount.to_string() };
    let tone = if left < LOW / 2.0 { ALARM } else { BONE };
    at.x -= canvas.heading(at - ivec2(4, 0), Align::Right, &amount, 2, tone);
    canvas.icon(Area::new(at.x - 40, top - 2, 32, 32), purse.icon);

    let at = ivec2(right, top - LINE - 1);
    let upgrades = match weapon.level {
        0 | 1 => String::new(),
        level => format!(" Lv {level}"),
    };
    let width = canvas.text(at, Align::Right, weapon.element.name, colour);
    canvas.diamond(at + ivec2(-width - 8, 9), 4.0, colour);
    canvas.text(
        at - ivec2(width + 18, 0),
        Align::Right,
        &(weapon.name.to_owned() + &upgrades),
        BONE,
    );

    const PITCH: i32 = 20;
    let first = right + 2 - PITCH * hud_state.slots.len() as i32;
    for (each, index) in hud_state.slots.iter().zip(0..) {
        slot(canvas, ivec2(first + index * PITCH, at.y - 24), index + 1, each);
    }
}

fn slot(canvas: &mut Canvas, at: IVec2, number: i32, slot: &Slot) {
    let area = Area::new(at.x, at.y - if slot.is_in_hand { 3 } else { 0 }, 18, 20);
    let (rim, digit) = match slot {
        Slot { is_owned: false, .. } => (faded(SLATE, 0.6), SLATE),
        Slot { is_in_hand: true, .. } => (GOLD, WHITE),
        Slot { can_fire: true, .. } => (BRONZE, BONE),
        Slot { .. } => (BRONZE, BLOOD),
    };
    canvas.fill(area, faded(PANEL, if slot.is_owned { 1.0 } else { 0.5 }));
    canvas.border(area, 1, rim);
    canvas.text(ivec2(area.centre().x, area.low.y), Align::Centre, &number.to_string(), digit);
    if slot.is_owned {
        canvas.fill(Area::new(at.x + 2, area.high().y - 4, 14, 2), opaque(slot.colour));
    }
}

pub(super) fn inventory(canvas: &mut Canvas, hud_state: &HudState, strings: &Strings) {
    let at = ivec2(MARGIN, MARGIN - 2);
    let width = canvas.text(at, Align::Left, strings.text(UiText::HudScore), BONE);
    canvas.heading(at + ivec2(width + 8, 0), Align::Left, &hud_state.score.to_string(), 1, BONE);

    let gold = &hud_state.gold;
    canvas.icon(Area::new(at.x, at.y + LINE, 24, 24), gold.icon);
    let amount = gold.amount.to_string();
    let width = canvas.heading(at + ivec2(28, LINE + 7), Align::Left, &amount, 1, GOLD);
    if gold.capacity > 0 && gold.amount >= gold.capacity {
        let at = at + ivec2(30 + width, LINE + 7);
        canvas.text(at, Align::Left, &format!("/{}", gold.capacity), ASH);
    }

    const KEYS_PER_ROW: i32 = 4;
    for (&key, index) in hud_state.keys.iter().zip(0..3 * KEYS_PER_ROW) {
        let place = ivec2(index % KEYS_PER_ROW * 26, LINE + 28 + index / KEYS_PER_ROW * 30);
        canvas.icon(Area { low: at + place - ivec2(4, 0), size: IVec2::splat(32) }, key);
    }
}
