//! What the player has: the purse and the party on the left, and snares over the weapons.

use glam::{IVec2, Vec2, ivec2};

use super::state::{Member, WildsHud};
use super::{MARGIN, is_roomy, picture, side_width, sign};
use crate::rules::text::{Strings, WildsText};
use crate::scene::TextureId;
use crate::ui::Sign;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::palette::*;
use crate::ui::stamps::{Heading, Shape};
use crate::ui::text::{Align, BUTTON, CAPTION, LABEL, SMALL, key_width};

const COIN_PITCH: i32 = 21;
const PORTRAIT: i32 = 34;
const MEMBER_PITCH: i32 = PORTRAIT + 4;
const REMINDER_HEIGHT: i32 = 20;
/// The dots at the picture's foot that the player's health takes.
const HEALTH_HEIGHT: i32 = 58;
/// The dots from the picture's foot up to the middle of the snares.
pub(super) const SNARES_RISE: i32 = 120;
const FLASH_SECONDS: f32 = 0.5;
const HEALING_SECONDS: f32 = 1.4;

pub(super) fn purse(canvas: &mut Canvas, wilds: &WildsHud, keys: &[TextureId]) {
    for (stock, row) in wilds.purse.iter().zip(0..) {
        let at = ivec2(MARGIN + 26, MARGIN + 9 + row * COIN_PITCH);
        picture(canvas, Area::around(at - ivec2(15, 2), IVec2::splat(24)), stock.icon, WHITE);
        let colour = if row == 0 { mixed(GOLD, WHITE, 0.4) } else { BONE };
        let width = canvas.text(at, Align::Left, &stock.amount.to_string(), BUTTON, colour);
        for (&key, index) in keys.iter().filter(|_| row == 0).zip(0..3) {
            canvas
                .icon(Area::around(at + ivec2(width + 18 + 20 * index, 0), IVec2::splat(28)), key);
        }
    }
}

/// Where the party begins, how many members there is room for, and whether the reminder fits too.
fn layout(canvas: &Canvas, wilds: &WildsHud) -> (i32, i32, bool) {
    let top = MARGIN + 6 + wilds.purse.len() as i32 * COIN_PITCH;
    let room = canvas.size.y - HEALTH_HEIGHT - top;
    let count = (room / MEMBER_PITCH).clamp(0, wilds.party.len() as i32);
    (top, count, wilds.reminder.is_some() && room - count * MEMBER_PITCH >= REMINDER_HEIGHT)
}

/// The first free row below the party.
pub(super) fn foot(canvas: &Canvas, wilds: &WildsHud) -> i32 {
    let (top, count, has_reminder) = layout(canvas, wilds);
    top + count * MEMBER_PITCH + i32::from(has_reminder) * REMINDER_HEIGHT
}

pub(super) fn members(canvas: &mut Canvas, wilds: &WildsHud, strings: &Strings) {
    let (top, count, has_reminder) = layout(canvas, wilds);
    for (each, row) in wilds.party.iter().zip(0..count) {
        let tile = Area::new(MARGIN, top + row * MEMBER_PITCH, PORTRAIT, PORTRAIT);
        portrait(canvas, tile, each, wilds.signs);
        figures(canvas, ivec2(tile.high().x + 6, tile.low.y), each, strings);
    }
    if let Some((control, verb)) = wilds.reminder.as_ref().filter(|_| has_reminder) {
        let (at, key) = (ivec2(MARGIN, top + count * MEMBER_PITCH + 10), key_width(control) + 6);
        canvas.key(at, control, GOLD);
        let verb = CAPTION.fitted(verb, side_width(canvas) - key);
        canvas.text(at + ivec2(key, 0), Align::Left, &verb, CAPTION, BONE);
    }
}

fn portrait(canvas: &mut Canvas, tile: Area, member: &Member, signs: TextureId) {
    let has_fainted = member.left <= 0.0;
    let ground = if has_fainted { SLATE } else { mixed(opaque(member.colour), SLATE, 0.55) };
    sign(canvas, tile, (signs, Sign::Tile), ground);
    picture(canvas, tile.grown(-1), member.portrait, WHITE);
    if has_fainted {
        canvas.fill(tile, faded(INK, 0.6));
    }
    let mut rim = if has_fainted { SLATE } else { mixed(BRONZE, GOLD, 0.45) };
    for (age, colour) in [(member.hurt_age, ALARM), (member.healed_age, MOSS)] {
        let strength = age.map_or(0.0, |age| (1.0 - age / FLASH_SECONDS).max(0.0));
        canvas.fill(tile, faded(colour, 0.4 * strength));
        rim = mixed(rim, colour, strength);
    }
    canvas.border(tile.grown(1), faded(INK, 0.7));
    canvas.border(tile, rim);
    let marks = [(member.is_buffed, GOLD, -1.0, 7), (member.is_ailing, ALARM, 1.0, PORTRAIT - 7)];
    for (_, colour, way, y) in marks.into_iter().filter(|mark| mark.0) {
        let chevron = Shape::Chevron(Heading::of(Vec2::Y * way));
        canvas.shape(tile.low + ivec2(PORTRAIT - 6, y), chevron, colour);
    }
}

fn figures(canvas: &mut Canvas, corner: IVec2, member: &Member, strings: &Strings) {
    let room = MARGIN + side_width(canvas) - corner.x;
    let (upper, lower) = (corner + ivec2(0, 9), corner + ivec2(0, 24));
    let level = strings.fill(WildsText::HudLevel.id(), &[("level", &member.level.to_string())]);
    let title = if is_roomy(canvas) { member.name } else { &level };
    let colour = if member.left > 0.0 { BONE } else { ASH };
    canvas.text(upper, Align::Left, &CAPTION.fitted(title, room), CAPTION, colour);
    if member.left <= 0.0 {
        let word = SMALL.fitted(strings.get(WildsText::HudFainted.id()), room);
        canvas.text(lower, Align::Left, &word, SMALL, mixed(ALARM, WHITE, 0.25));
        return;
    }
    let gauge = Area { low: lower - ivec2(0, 3), size: ivec2(room.min(66) / 2 * 2, 6) };
    let fill = match member.left {
        ..0.25 => ALARM,
        ..0.5 => GOLD,
        _ => MOSS,
    };
    canvas.gauge(gauge, &[(member.left, fill)], 1.0);
    if is_roomy(canvas) {
        canvas.text(lower + ivec2(gauge.size.x + 5, 0), Align::Left, &level, SMALL, BONE);
    }
}

pub(super) fn snares(canvas: &mut Canvas, wilds: &WildsHud) {
    let Some(stock) = &wilds.snares else { return };
    let mut at = canvas.size - ivec2(MARGIN + 4, SNARES_RISE);
    let (colour, opacity) = if stock.amount == 0 { (ALARM, 0.5) } else { (WHITE, 1.0) };
    at.x -= canvas.text(at, Align::Right, &stock.amount.to_string(), BUTTON, colour) + 17;
    picture(canvas, Area::around(at, IVec2::splat(28)), stock.icon, faded(WHITE, opacity));
    if let Some(control) = &wilds.snare_control {
        let left = at - ivec2(17 + key_width(control), 0);
        if left.x >= canvas.size.x - MARGIN - side_width(canvas) {
            canvas.key(left, control, GOLD);
        }
    }
}

/// Shows what was healed, rising from the end of the health's figures.
pub(super) fn healing(canvas: &mut Canvas, end: IVec2, amount: u32, age: f32) {
    let colour = faded(MOSS, 3.0 * (1.0 - age / HEALING_SECONDS));
    canvas.text(
        end + ivec2(8, 3 - (age * 6.0) as i32),
        Align::Left,
        &format!("+{amount}"),
        LABEL,
        colour,
    );
}
