//! The rows of the settings menu: how each reads, and how it changes.

use super::{Preferences, Sampling, Slider};
use crate::render::Quality;
use crate::rules::text::{Strings, UiText};
use crate::scene::Filter;
use crate::ui::page::{Row, Value};

/// The choices of quality in the menu's order, with their names.
const QUALITIES: [(Option<Quality>, UiText); 4] = [
    (None, UiText::ValueAuto),
    (Some(Quality::Low), UiText::ValueLow),
    (Some(Quality::Medium), UiText::ValueMedium),
    (Some(Quality::High), UiText::ValueHigh),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Setting {
    Language,
    Sensitivity,
    InvertLook,
    FieldOfView,
    EffectsVolume,
    MusicVolume,
    Brightness,
    HudSize,
    Quality,
    Filter,
    RenderScale,
    Fullscreen,
    HeadBob,
    Flashes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Change {
    /// A change by this many steps, which is downwards if it is negative.
    By(i32),
    /// A change to this position along a slider, from 0 to 1.
    To(f32),
}

impl Setting {
    pub(in crate::app) const ALL: [Self; 14] = [
        Self::Language,
        Self::Sensitivity,
        Self::InvertLook,
        Self::FieldOfView,
        Self::EffectsVolume,
        Self::MusicVolume,
        Self::Brightness,
        Self::HudSize,
        Self::Quality,
        Self::Filter,
        Self::RenderScale,
        Self::Fullscreen,
        Self::HeadBob,
        Self::Flashes,
    ];

    pub(in crate::app) fn row(self, preferences: &Preferences, strings: &Strings) -> Row {
        let settings = &preferences.settings;
        let choice = |id| Value::Choice(strings.text(id).to_owned());
        let switch = |is_on| choice(if is_on { UiText::ValueOn } else { UiText::ValueOff });
        let automatic = Value::Slider(0.0, strings.text(UiText::ValueAuto).to_owned());
        let (label, value) = match self {
            Self::Language => {
                (UiText::SettingLanguage, Value::Choice(strings.name_of(preferences.language())))
            }
            Self::Sensitivity => (UiText::SettingSensitivity, shown(settings.sensitivity, "%")),
            Self::InvertLook => (UiText::SettingInvert, switch(settings.invert_look)),
            Self::FieldOfView => {
                let slider = preferences.field_of_view_slider();
                (UiText::SettingFieldOfView, slider.map_or(automatic, |slider| shown(slider, "°")))
            }
            Self::EffectsVolume => (UiText::SettingEffects, shown(settings.effects_volume, "%")),
            Self::MusicVolume => (UiText::SettingMusic, shown(settings.music_volume, "%")),
            Self::Brightness => (UiText::SettingBrightness, shown(settings.brightness, "%")),
            Self::HudSize => (UiText::SettingHudSize, shown(settings.hud_size, "%")),
            Self::Quality => {
                (UiText::SettingQuality, choice(QUALITIES[preferences.quality_index()].1))
            }
            Self::Filter => match preferences.filter() {
                None => (UiText::SettingFilter, choice(UiText::ValueAuto)),
                Some(Filter::Nearest) => (UiText::SettingFilter, choice(UiText::ValueNearest)),
                Some(Filter::Smooth) => (UiText::SettingFilter, choice(UiText::ValueSmooth)),
            },
            Self::RenderScale => {
                let slider = preferences.render_scale_slider();
                (UiText::SettingRenderScale, slider.map_or(automatic, |slider| shown(slider, "%")))
            }
            Self::Fullscreen => (UiText::SettingFullscreen, switch(preferences.fullscreen())),
            Self::HeadBob => (UiText::SettingHeadBob, switch(settings.head_bob)),
            Self::Flashes => (UiText::SettingFlashes, switch(settings.flashes)),
        };
        Row { label: strings.text(label).to_owned(), value: Some(value) }
    }

    /// Changes the setting from the value that is in force, and clears any flag that overrides it.
    pub(in crate::app) fn change(self, preferences: &mut Preferences, change: Change) {
        let before = preferences.clone();
        let Preferences { settings, flags, .. } = preferences;
        match self {
            Self::Language => {
                let all = before.languages();
                let now = all.iter().position(|it| *it == before.language()).unwrap_or(0);
                let step = if change == Change::By(-1) { all.len() - 1 } else { 1 };
                settings.language = all[(now + step) % all.len()];
                flags.language = None;
            }
            Self::Sensitivity => settings.sensitivity = settings.sensitivity.changed(change),
            Self::InvertLook => settings.invert_look ^= true,
            Self::FieldOfView => {
                let slider = Slider::changed_or_automatic(before.field_of_view_slider(), change);
                (settings.field_of_view, flags.field_of_view) = (slider, None);
            }
            Self::EffectsVolume => {
                settings.effects_volume = settings.effects_volume.changed(change);
            }
            Self::MusicVolume => settings.music_volume = settings.music_volume.changed(change),
            Self::Brightness => settings.brightness = settings.brightness.changed(change),
            Self::HudSize => settings.hud_size = settings.hud_size.changed(change),
            Self::Quality => {
                let step = if change == Change::By(-1) { QUALITIES.len() - 1 } else { 1 };
                let (quality, _) = QUALITIES[(before.quality_index() + step) % QUALITIES.len()];
                (settings.quality, flags.quality) = (quality, None);
            }
            Self::Filter => {
                let [next, previous] = match before.filter() {
                    None => [Sampling::Nearest, Sampling::Smooth],
                    Some(Filter::Nearest) => [Sampling::Smooth, Sampling::Auto],
                    Some(Filter::Smooth) => [Sampling::Auto, Sampling::Nearest],
                };
                settings.filter = if change == Change::By(-1) { previous } else { next };
                flags.filter = None;
            }
            Self::RenderScale => {
                let slider = Slider::changed_or_automatic(before.render_scale_slider(), change);
                (settings.render_scale, flags.render_scale) = (slider, None);
            }
            Self::Fullscreen => {
                (settings.fullscreen, flags.fullscreen) = (!before.fullscreen(), false);
            }
            Self::HeadBob => settings.head_bob ^= true,
            Self::Flashes => settings.flashes ^= true,
        }
    }
}

impl Preferences {
    fn quality_index(&self) -> usize {
        QUALITIES.iter().position(|(quality, _)| *quality == self.quality()).unwrap_or(0)
    }

    fn field_of_view_slider(&self) -> Option<super::FieldOfView> {
        self.field_of_view().map(Slider::nearest)
    }

    fn render_scale_slider(&self) -> Option<super::RenderScale> {
        self.render_scale().map(|scale| Slider::nearest(f64::from(scale) * 100.0))
    }
}

fn shown<const MIN: i32, const MAX: i32, const STEP: i32>(
    slider: Slider<MIN, MAX, STEP>,
    unit: &str,
) -> Value {
    Value::Slider(slider.share(), format!("{}{unit}", slider.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::settings::{Flags, Settings};

    #[test]
    fn every_setting_changes_what_is_stored_and_what_its_own_row_says() {
        let rows = |preferences: &Preferences| {
            Setting::ALL.map(|setting| setting.row(preferences, &Strings::default()))
        };
        let before = rows(&Preferences::default());
        for (index, setting) in Setting::ALL.into_iter().enumerate() {
            let mut preferences = Preferences::default();
            setting.change(&mut preferences, Change::By(1));
            let after = rows(&preferences);
            assert!((0..before.len()).all(|row| (before[row] != after[row]) == (row == index)));
            assert_ne!(preferences.settings, Settings::default());
            setting.change(&mut preferences, Change::By(-1));
            assert_eq!(preferences, Preferences::default(), "{setting:?}");
        }
    }

    #[test]
    fn the_quality_goes_round_from_the_one_that_a_flag_set() {
        let flags = Flags { quality: Some(Quality::Medium), ..Flags::default() };
        let mut preferences = Preferences { flags, ..Preferences::default() };
        assert_eq!(preferences.quality(), Some(Quality::Medium));
        let chosen = [1, 1, 1, -1, -1].map(|step| {
            Setting::Quality.change(&mut preferences, Change::By(step));
            preferences.quality()
        });
        assert_eq!(
            chosen,
            [Some(Quality::High), None, Some(Quality::Low), None, Some(Quality::High)]
        );
    }

    #[test]
    fn a_mods_language_is_offered_and_gives_way_to_english_without_the_mod() {
        let french = "fr".parse().unwrap();
        let mut preferences = Preferences { other_languages: vec![french], ..Default::default() };
        let seen = [1, 1, 1, -1].map(|step| {
            Setting::Language.change(&mut preferences, Change::By(step));
            preferences.language().label().to_owned()
        });
        assert_eq!(seen, ["ko", "fr", "en", "fr"]);
        preferences.other_languages.clear();
        assert_eq!((preferences.language().label(), preferences.settings.language), ("en", french));
    }

    #[test]
    fn a_slider_stops_at_its_ends_and_snaps_to_its_steps() {
        let mut preferences = Preferences::default();
        let mut music = |change| {
            Setting::MusicVolume.change(&mut preferences, change);
            preferences.settings.volumes()[1]
        };
        let changes = [Change::To(0.26), Change::By(99), Change::To(0.0), Change::By(-1)];
        assert_eq!(changes.map(&mut music), [0.25, 1.0, 0.0, 0.0]);
    }

    #[test]
    fn a_flag_wins_without_being_stored_until_the_player_changes_that_setting() {
        let flags = Flags { field_of_view: Some(90.0), fullscreen: true, ..Flags::default() };
        let mut preferences = Preferences { flags, ..Preferences::default() };
        Setting::FieldOfView.change(&mut preferences, Change::By(1));
        assert_eq!((preferences.field_of_view(), preferences.fullscreen()), (Some(95.0), true));
        let stored = Preferences { flags: Flags::default(), ..preferences };
        assert_eq!((stored.field_of_view(), stored.fullscreen()), (Some(95.0), false));
    }
}
