//! What the player has chosen, and the command line's flags, which win for one run.

mod setting;
mod slider;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::controls::{Action, Bindings};
use super::prompts::TimesUsed;
use crate::platform::versioned::{Format, Toml};
use crate::render::Quality;
use crate::rules::text::Language;
use crate::scene::Filter;
pub(super) use setting::{Change, Setting};
use slider::Slider;

type FieldOfView = Slider<60, 120, 5>;
type RenderScale = Slider<25, 100, 5>;

/// The contents of the settings file. Whatever a file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    pub(super) version: u32,
    language: Language,
    /// The speed of looking, in per cent. The volumes and the render scale are in per cent too.
    sensitivity: Slider<10, 400, 10>,
    invert_look: bool,
    /// The horizontal field of view in degrees, or `None` to follow the window's shape.
    field_of_view: Option<FieldOfView>,
    effects_volume: Slider<0, 100, 5>,
    music_volume: Slider<0, 100, 5>,
    /// The light of lit rooms and the size of the HUD, in per cent of the usual.
    brightness: Slider<50, 200, 10>,
    hud_size: Slider<50, 150, 10>,
    filter: Sampling,
    /// How rich the light is, or `None` to follow the kind of adapter.
    quality: Option<Quality>,
    /// The size at which the world is drawn, or `None` to follow the adapter's speed.
    render_scale: Option<RenderScale>,
    fullscreen: bool,
    pub(super) head_bob: bool,
    pub(super) flashes: bool,
    pub(super) controls: Bindings,
    #[serde(skip_serializing_if = "TimesUsed::is_none")]
    pub(super) times_used: TimesUsed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sampling {
    Auto,
    Nearest,
    Smooth,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            language: Language::default(),
            sensitivity: Slider(100),
            invert_look: false,
            field_of_view: None,
            effects_volume: Slider(80),
            music_volume: Slider(75),
            brightness: Slider(100),
            hud_size: Slider(100),
            filter: Sampling::Auto,
            quality: None,
            render_scale: None,
            fullscreen: false,
            head_bob: true,
            flashes: true,
            controls: Bindings::default(),
            times_used: TimesUsed::default(),
        }
    }
}

/// The settings are stored as TOML, for people to edit.
impl Format for Settings {
    type Syntax = Toml;
    const VERSION: u32 = 1;
}

impl Settings {
    /// Changes the controls. If that changes those of Use, its prompts come back.
    pub(super) fn rebind(&mut self, change: impl FnOnce(&mut Bindings)) {
        let before = self.controls.clone();
        change(&mut self.controls);
        if !self.controls.controls(Action::Use).eq(before.controls(Action::Use)) {
            self.times_used = TimesUsed::default();
        }
    }

    pub(super) fn restore_controls(&mut self) {
        (self.controls, self.times_used) = Default::default();
    }

    pub(super) fn with_times_used(self, times_used: TimesUsed) -> Self {
        Self { times_used, ..self }
    }

    /// The factors on a movement of the mouse or a stick, right and up.
    pub(super) fn look_factors(&self) -> DVec2 {
        DVec2::new(1.0, if self.invert_look { -1.0 } else { 1.0 }) * self.sensitivity.hundredths()
    }

    pub(super) fn brightness(&self) -> f32 {
        self.brightness.hundredths() as f32
    }

    pub(super) fn hud_size(&self) -> f32 {
        self.hud_size.hundredths() as f32
    }

    /// The volumes of the effects and of the music, from 0 to 1.
    pub(super) fn volumes(&self) -> [f32; 2] {
        [self.effects_volume, self.music_volume].map(|volume| volume.hundredths() as f32)
    }
}

/// The command line's overrides of settings. Each holds until the player changes that setting in
/// the menu, and none is ever stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Flags {
    pub(crate) language: Option<Language>,
    pub(crate) field_of_view: Option<f64>,
    pub(crate) filter: Option<Filter>,
    pub(crate) quality: Option<Quality>,
    pub(crate) render_scale: Option<f32>,
    pub(crate) fullscreen: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Preferences {
    pub(super) settings: Settings,
    pub(super) flags: Flags,
    /// The languages that the tables have besides English and Korean.
    pub(super) other_languages: Vec<Language>,
}

impl Preferences {
    pub(super) fn language(&self) -> Language {
        // The stored one may be that of a mod which is not in use now.
        let stored = Some(self.settings.language).filter(|it| self.languages().contains(it));
        self.flags.language.or(stored).unwrap_or_default()
    }

    fn languages(&self) -> Vec<Language> {
        [&[Language::EN, Language::KO], &self.other_languages[..]].concat()
    }

    pub(super) fn field_of_view(&self) -> Option<f64> {
        self.flags.field_of_view.or(self.settings.field_of_view.map(|degrees| degrees.0.into()))
    }

    /// The chosen filter, or `None` to use the one that suits the adapter.
    pub(super) fn filter(&self) -> Option<Filter> {
        self.flags.filter.or(match self.settings.filter {
            Sampling::Auto => None,
            Sampling::Nearest => Some(Filter::Nearest),
            Sampling::Smooth => Some(Filter::Smooth),
        })
    }

    /// The chosen quality, or `None` to use the one that suits the adapter.
    pub(super) fn quality(&self) -> Option<Quality> {
        self.flags.quality.or(self.settings.quality)
    }

    pub(super) fn render_scale(&self) -> Option<f32> {
        let stored = self.settings.render_scale.map(|scale| scale.hundredths() as f32);
        self.flags.render_scale.or(stored)
    }

    pub(super) fn fullscreen(&self) -> bool {
        self.flags.fullscreen || self.settings.fullscreen
    }
}
