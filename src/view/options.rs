//! The choices that change how the game is shown, and never how it plays.

use crate::scene::Filter;
use crate::ui::HudOptions;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewOptions {
    /// The horizontal field of view in degrees, or `None` to follow the picture's shape.
    pub(crate) field_of_view: Option<f64>,
    /// `NO` goes on the faces that point north, instead of those seen when looking north.
    pub(crate) flip_faces: bool,
    pub(crate) filter: Filter,
    /// The factor on the light of a lit room.
    pub(crate) brightness: f32,
    pub(crate) has_head_bob: bool,
    /// Whether the HUD is shown. `None` shows it everywhere but in a plain scene.
    pub(crate) shows_hud: Option<bool>,
    pub(crate) hud: HudOptions,
    /// Whether the game is in a window. Then no texture is left to load in the middle of play, and
    /// even a plain scene has prompts.
    pub(crate) is_live: bool,
}

impl Default for ViewOptions {
    fn default() -> Self {
        Self {
            field_of_view: None,
            flip_faces: false,
            filter: Filter::Smooth,
            brightness: 1.0,
            has_head_bob: false,
            shows_hud: None,
            hud: HudOptions::default(),
            is_live: false,
        }
    }
}
