//! The prompt under the crosshair: a control on a key's cap, and what it would do.

use glam::{UVec2, ivec2};

use super::HudOptions;
use crate::scene::Quad;
use crate::ui::canvas::Canvas;
use crate::ui::hud_state::Prompt;
use crate::ui::palette::{BONE, GOLD};
use crate::ui::text::{Align, LABEL, key_width};

/// The dots from the middle of the picture down to the prompt's, which leave the hit marks clear.
const DROP: i32 = 38;
const GAP: i32 = 7;

/// Lays out a prompt for a picture of `size` pixels. It is apart from the rest of the HUD, since a
/// plain scene has it alone.
pub(crate) fn prompt(prompt: &Prompt, size: UVec2, options: HudOptions) -> Vec<Quad> {
    let mut canvas = Canvas::zoomed(size, options.size);
    let (key, verb) = (key_width(&prompt.control), LABEL.fitted(prompt.verb, canvas.size.x / 2));
    let (centre, width) = (canvas.size / 2 + ivec2(0, DROP), key + GAP + LABEL.width(&verb));
    let left = centre - ivec2(width / 2, 0);
    canvas.text_backdrop(centre, width, 1.0);
    canvas.key(left, &prompt.control, GOLD);
    canvas.text(left + ivec2(key + GAP, 0), Align::Left, &verb, LABEL, BONE);
    canvas.finish()
}
