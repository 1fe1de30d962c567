//! What the player is told: great news in the middle, gains on the right, and hints at the foot.

use glam::{IVec2, ivec2};

use super::party::SNARES_RISE;
use super::state::{Gain, Herald};
use super::{MARGIN, is_roomy, picture, side_width, sign};
use crate::scene::TextureId;
use crate::ui::Sign;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud::gauges::GAUGE;
use crate::ui::hud_state::Hint;
use crate::ui::palette::*;
use crate::ui::stamps::Shape;
use crate::ui::text::{Align, BODY, CAPTION, HEADING, SMALL, key_width};

const HERALD_HEIGHT: i32 = 54;
const PORTRAIT: i32 = 54;
const GAIN_PITCH: i32 = 22;
const GAIN_SECONDS: f32 = 4.0;
const HINT_LINE: i32 = 17;
/// With less room than this between the gauges, a hint goes above the crosshair.
const MIN_HINT_WIDTH: i32 = 240;
const MAX_HINT_WIDTH: i32 = 400;
/// A hint that would reach into this many dots at the foot, where the weapons are, is left out.
const WEAPONS_HEIGHT: i32 = 100;

/// Draws a herald from the row `top`, within `width`. Returns the first free row below it.
pub(super) fn herald(
    canvas: &mut Canvas,
    top: i32,
    width: i32,
    herald: &Herald,
    signs: TextureId,
) -> i32 {
    let opacity = (herald.age / 0.15).min(herald.remaining / 0.35).min(1.0);
    let indent = if herald.picture.is_some() && is_roomy(canvas) { PORTRAIT + 6 } else { 0 };
    let room = width - indent;
    let style = HEADING.shrunk(herald.heading, room.min(HEADING.width(herald.heading) * 5 / 6));
    let (heading, line) = (style.fitted(herald.heading, room), BODY.fitted(herald.line, room));
    let span = style.width(&heading).max(BODY.width(&line));
    let centre = ivec2(canvas.size.x / 2, top + 21);
    let plate = Area::around(centre, ivec2(span + indent + 36, HERALD_HEIGHT + 6));
    // A panel would be drawn over the portrait, since pictures come first.
    sign(canvas, plate, (signs, Sign::Tile), faded(SLATE, 0.85 * opacity));
    canvas.border(plate, faded(BRONZE, opacity));

    let (colour, words) = (opaque(herald.colour), centre + ivec2(indent / 2, 0));
    if indent > 0 {
        let at = centre - ivec2((span + indent - PORTRAIT) / 2, 0);
        let swell = (16.0 * (1.0 - herald.age / 0.3).max(0.0)) as i32;
        let area = Area::around(at, IVec2::splat(PORTRAIT + swell));
        picture(canvas, area, herald.picture, faded(WHITE, opacity));
    }
    let ink = faded(mixed(colour, WHITE, 0.3), opacity);
    canvas.text(words - ivec2(0, 13), Align::Centre, &heading, style, ink);
    canvas.shape(words + ivec2(0, 4), Shape::Flourish(span / 20 * 20 + 20), faded(WHITE, opacity));
    canvas.text(words + ivec2(0, 17), Align::Centre, &line, BODY, faded(BONE, opacity));
    top + HERALD_HEIGHT + 10
}

/// Lists the latest gains from the row `top`, in as many rows as stay clear of the snares.
pub(super) fn gains(canvas: &mut Canvas, top: i32, gains: &[Gain]) {
    let room = ((canvas.size.y - SNARES_RISE - top) / GAIN_PITCH).clamp(0, 6) as usize;
    for (gain, row) in gains[gains.len().saturating_sub(room)..].iter().zip(0..) {
        let opacity = (gain.age / 0.12).min(2.0 * (GAIN_SECONDS - gain.age));
        let mut at = ivec2(canvas.size.x - MARGIN - 10, top + row * GAIN_PITCH);
        picture(canvas, Area::around(at, IVec2::splat(24)), gain.icon, faded(WHITE, opacity));
        at.x -= 16;
        let amount = format!("+{}", gain.amount);
        if is_roomy(canvas) {
            let name = SMALL.fitted(&gain.name, side_width(canvas) - 26 - CAPTION.width(&amount));
            at.x -= canvas.text(at, Align::Right, &name, SMALL, faded(WHITE, opacity)) + 5;
        }
        canvas.text(at, Align::Right, &amount, CAPTION, faded(mixed(GOLD, WHITE, 0.3), opacity));
    }
}

/// Draws a hint between the gauges, or else from the row `top` and within `width`. Returns the
/// first free row from `top` on.
pub(super) fn hint(canvas: &mut Canvas, top: i32, width: i32, hint: &Hint) -> i32 {
    const PADDING: IVec2 = ivec2(10, 6);
    let between = canvas.size.x - 2 * (MARGIN + GAUGE.x + 12);
    let is_at_foot = between >= MIN_HINT_WIDTH;
    let width = if is_at_foot { between.min(MAX_HINT_WIDTH) } else { width };
    let indent = hint.control.as_deref().map_or(0, |control| key_width(control) + 8);
    let mut lines = SMALL.wrapped(&hint.text, width - 2 * PADDING.x - indent);
    lines.truncate(if is_at_foot { 3 } else { 4 });
    let span = lines.iter().map(|line| SMALL.width(line)).max().unwrap_or_default();
    let size = ivec2(indent + span, lines.len() as i32 * HINT_LINE) + 2 * PADDING;
    let y = if is_at_foot { canvas.size.y - MARGIN + 4 - size.y } else { top - 6 };
    let area = Area { low: ivec2((canvas.size.x - size.x) / 2, y), size };
    if !is_at_foot && area.high().y > canvas.size.y - WEAPONS_HEIGHT {
        return top;
    }

    canvas.panel(area, 0.84);
    if let Some(control) = &hint.control {
        canvas.key(ivec2(area.low.x + PADDING.x, area.centre().y), control, GOLD);
    }
    for (line, row) in lines.iter().zip(0..) {
        let at = area.low + PADDING + ivec2(indent, HINT_LINE / 2 + row * HINT_LINE);
        canvas.text(at, Align::Left, line, SMALL, BONE);
    }
    if is_at_foot { top } else { area.high().y + 12 }
}
