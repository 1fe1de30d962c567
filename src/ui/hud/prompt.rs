//! The prompt under the crosshair: a control on a key's cap, and what it would do.

use glam::{UVec2, ivec2};

use crate::scene::Quad;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::hud_state::Prompt;
use crate::ui::palette::*;
use crate::ui::text::{self, Align, LINE};

/// The dots from the middle of the picture down to the cap, which leave the hit marks clear.
const DROP: i32 = 26;
const GAP: i32 = 7;
const PADDING: i32 = 4;

/// Lays out a prompt for a picture of `size` pixels. It is apart from the rest of the HUD, since a
/// plain scene has it alone.
pub(crate) fn prompt(prompt: &Prompt, size: UVec2) -> Vec<Quad> {
    let mut canvas = Canvas::new(size);
    let cap_width = text::width(&prompt.control) + 12;
    let verb = text::fitted(prompt.verb, canvas.size.x / 2);
    let width = cap_width + GAP + text::width(&verb) + PADDING;
    let corner = canvas.size / 2 + ivec2(-width / 2, DROP);

    let backdrop = Area { low: corner, size: ivec2(width, LINE + 5) }.grown(PADDING);
    rounded(&mut canvas, backdrop, faded(INK, 0.6));
    let cap = Area { low: corner, size: ivec2(cap_width, LINE + 5) };
    rounded(&mut canvas, cap, BRONZE);
    let top = Area { size: cap.size - ivec2(0, 2), ..cap };
    rounded(&mut canvas, top, GOLD);
    canvas.fill(top.grown(-1), TROUGH);
    canvas.text(ivec2(cap.centre().x, corner.y + 1), Align::Centre, &prompt.control, GOLD);
    canvas.text(ivec2(cap.high().x + GAP, corner.y + 1), Align::Left, &verb, BONE);
    canvas.quads
}

/// Fills an area but for its corner dots.
fn rounded(canvas: &mut Canvas, Area { low, size }: Area, colour: Colour) {
    canvas.fill(Area::new(low.x, low.y + 1, size.x, size.y - 2), colour);
    for y in [low.y, low.y + size.y - 1] {
        canvas.fill(Area::new(low.x + 1, y, size.x - 2, 1), colour);
    }
}
