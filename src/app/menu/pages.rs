//! The words of each menu.

use super::{Item, Menu, MenuContext, MenuKind, Request};
use crate::app::controls::{Action, Bindings};
use crate::app::settings::Preferences;
use crate::game::TICKS_PER_SECOND;
use crate::rules::Difficulty;
use crate::rules::text::{Phrase, Strings};
use crate::ui::hud_state::Tally;
use crate::ui::page::{Mood, Page, Row, Value};

impl Menu {
    pub(in crate::app) fn page(
        &self,
        preferences: &Preferences,
        context: MenuContext,
        strings: &Strings,
    ) -> Page {
        let say = |phrase| strings.say(phrase).to_owned();
        let (mood, motto) = match &self.kind {
            MenuKind::Title => (Mood::Grand, Some(say(Phrase::TitleMotto))),
            MenuKind::Victory => {
                (Mood::Grand, context.has_title.then(|| say(Phrase::VictoryMotto)))
            }
            MenuKind::Death => (Mood::Grim, None),
            MenuKind::Tally(tally) => (Mood::Plain, Some(tally.name.clone())),
            MenuKind::Difficulty if context.has_save => {
                (Mood::Plain, Some(say(Phrase::MenuReplacesSave)))
            }
            _ => (Mood::Plain, None),
        };
        let hint = match self.kind {
            _ if self.is_capturing => Phrase::HintCapture,
            MenuKind::Controls => Phrase::HintControls,
            _ if self.parents.is_empty() => Phrase::HintQuit,
            _ => Phrase::HintBack,
        };
        Page {
            heading: self.kind.name(strings),
            mood,
            motto,
            facts: match &self.kind {
                MenuKind::Tally(tally) => facts(tally, strings),
                _ => Vec::new(),
            },
            rows: (0..self.items.len()).map(|row| self.row(row, preferences, strings)).collect(),
            selected: self.selected,
            guide: match self.kind {
                MenuKind::Title => guide(&preferences.settings.controls, strings),
                _ => Vec::new(),
            },
            hint: say(hint),
        }
    }

    fn row(&self, index: usize, preferences: &Preferences, strings: &Strings) -> Row {
        let phrase = match &self.items[index] {
            Item::Adjust(setting) => return setting.row(preferences, strings),
            Item::Open(kind) => return Row { label: kind.name(strings), value: None },
            Item::Rebind(action) => {
                let controls = preferences.settings.controls.controls(*action);
                let awaited = (self.is_capturing && index == self.selected).then(|| "?".to_owned());
                let labels: Vec<_> =
                    controls.map(|each| each.label(strings)).chain(awaited).collect();
                let value = Some(Value::Text(labels.join(", ")));
                return Row { label: action.label(strings), value };
            }
            Item::Ask(Request::Resume) if self.kind == MenuKind::Pause => Phrase::MenuResume,
            Item::Ask(Request::Resume) => Phrase::TallyOnward,
            Item::Ask(Request::Continue) => Phrase::MenuContinue,
            Item::Ask(Request::NewGame(Difficulty::Easy)) => Phrase::DifficultyEasy,
            Item::Ask(Request::NewGame(Difficulty::Normal)) => Phrase::DifficultyNormal,
            Item::Ask(Request::NewGame(Difficulty::Hard)) => Phrase::DifficultyHard,
            Item::Ask(Request::Restart) => Phrase::MenuRestart,
            Item::Ask(Request::Title) => Phrase::MenuToTitle,
            Item::Ask(Request::Quit) => Phrase::MenuQuit,
            Item::RestoreControls => Phrase::MenuDefaults,
            Item::Back => Phrase::MenuBack,
        };
        Row { label: strings.say(phrase).to_owned(), value: None }
    }
}

impl MenuKind {
    fn name(&self, strings: &Strings) -> String {
        let phrase = match self {
            Self::Title => Phrase::TitleName,
            Self::Difficulty => Phrase::MenuNewGame,
            Self::Pause => Phrase::MenuPaused,
            Self::Settings => Phrase::MenuSettings,
            Self::Controls => Phrase::MenuControls,
            Self::Death => Phrase::DeathTitle,
            Self::Victory => Phrase::VictoryTitle,
            Self::Tally(Tally { stage, .. }) => {
                return strings.fill(Phrase::TallyStage.id(), &[("stage", &stage.to_string())]);
            }
        };
        strings.say(phrase).to_owned()
    }
}

fn facts(tally: &Tally, strings: &Strings) -> Vec<(String, String)> {
    let out_of = |(found, all): (u32, u32)| format!("{found} / {all}");
    let seconds = tally.ticks / u64::from(TICKS_PER_SECOND);
    let facts = [
        (Phrase::TallyKills, out_of(tally.kills)),
        (Phrase::TallySecrets, out_of(tally.secrets)),
        (Phrase::TallyTime, format!("{}:{:02}", seconds / 60, seconds % 60)),
        (Phrase::HudScore, tally.score.to_string()),
    ];
    facts.map(|(phrase, figure)| (strings.say(phrase).to_owned(), figure)).into()
}

/// The main controls, as they are bound now.
fn guide(bindings: &Bindings, strings: &Strings) -> Vec<(String, String)> {
    use Action::*;
    let entry = |(actions, phrase): (&[Action], Phrase)| {
        let firsts = actions.iter().filter_map(|&action| bindings.controls(action).next());
        let labels: Vec<String> = firsts.map(|control| control.label(strings)).collect();
        (labels.join(" "), strings.say(phrase).to_owned())
    };
    let entries: [(&[Action], Phrase); 9] = [
        (&[Forward, Left, Back, Right], Phrase::GuideMove),
        (&[Fire], Phrase::ActionFire),
        (&[Weapon1, Weapon2, Weapon3, Weapon4, Weapon5], Phrase::GuideWeapons),
        (&[Run], Phrase::ActionRun),
        (&[Jump], Phrase::ActionJump),
        (&[Crouch], Phrase::ActionCrouch),
        (&[Use], Phrase::ActionUse),
        (&[Map], Phrase::MapTitle),
        (&[Pause], Phrase::ActionPause),
    ];
    entries.map(entry).into()
}
