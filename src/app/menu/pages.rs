//! Building the [`Page`] that shows a menu: its heading, rows and hints.

use super::{Item, Menu, MenuContext, MenuKind, Request};
use crate::app::controls::{Action, Bindings};
use crate::app::settings::Preferences;
use crate::game::TICKS_PER_SECOND;
use crate::rules::Difficulty;
use crate::rules::text::{Strings, UiText};
use crate::ui::hud_state::Tally;
use crate::ui::page::{Mood, Page, Row, Value};

impl Menu {
    pub(in crate::app) fn page(
        &self,
        preferences: &Preferences,
        context: MenuContext,
        strings: &Strings,
    ) -> Page {
        let text = |id| strings.text(id).to_owned();
        let (mood, motto) = match &self.kind {
            MenuKind::Title => (Mood::Grand, Some(text(UiText::TitleMotto))),
            MenuKind::Victory => {
                (Mood::Grand, context.has_title.then(|| text(UiText::VictoryMotto)))
            }
            MenuKind::Death => (Mood::Grim, None),
            MenuKind::Tally(tally) => (Mood::Plain, Some(tally.name.clone())),
            MenuKind::Difficulty if context.has_save => {
                (Mood::Plain, Some(text(UiText::MenuReplacesSave)))
            }
            _ => (Mood::Plain, None),
        };
        let hint = match self.kind {
            _ if self.is_capturing => UiText::HintCapture,
            MenuKind::Controls => UiText::HintControls,
            _ if self.parents.is_empty() => UiText::HintQuit,
            _ => UiText::HintBack,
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
            hint: text(hint),
        }
    }

    fn row(&self, index: usize, preferences: &Preferences, strings: &Strings) -> Row {
        let id = match &self.items[index] {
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
            Item::Ask(Request::Resume) if self.kind == MenuKind::Pause => UiText::MenuResume,
            Item::Ask(Request::Resume) => UiText::TallyOnward,
            Item::Ask(Request::Continue) => UiText::MenuContinue,
            Item::Ask(Request::NewGame(Difficulty::Easy)) => UiText::DifficultyEasy,
            Item::Ask(Request::NewGame(Difficulty::Normal)) => UiText::DifficultyNormal,
            Item::Ask(Request::NewGame(Difficulty::Hard)) => UiText::DifficultyHard,
            Item::Ask(Request::Retry) => UiText::MenuRetry,
            Item::Ask(Request::Restart) => UiText::MenuRestart,
            Item::Ask(Request::Title) => UiText::MenuToTitle,
            Item::Ask(Request::Quit) => UiText::MenuQuit,
            Item::RestoreControls => UiText::MenuDefaults,
            Item::Back => UiText::MenuBack,
        };
        Row { label: strings.text(id).to_owned(), value: None }
    }
}

impl MenuKind {
    fn name(&self, strings: &Strings) -> String {
        let id = match self {
            Self::Title => UiText::TitleName,
            Self::Difficulty => UiText::MenuNewGame,
            Self::Pause => UiText::MenuPaused,
            Self::Settings => UiText::MenuSettings,
            Self::Controls => UiText::MenuControls,
            Self::Death => UiText::DeathTitle,
            Self::Victory => UiText::VictoryTitle,
            Self::Tally(Tally { stage, .. }) => {
                return strings.fill(UiText::TallyStage.id(), &[("stage", &stage.to_string())]);
            }
        };
        strings.text(id).to_owned()
    }
}

fn facts(tally: &Tally, strings: &Strings) -> Vec<(String, String)> {
    let out_of = |(found, all): (u32, u32)| format!("{found} / {all}");
    let seconds = tally.ticks / u64::from(TICKS_PER_SECOND);
    let facts = [
        (UiText::TallyKills, out_of(tally.kills)),
        (UiText::TallySecrets, out_of(tally.secrets)),
        (UiText::TallyTime, format!("{}:{:02}", seconds / 60, seconds % 60)),
        (UiText::HudScore, tally.score.to_string()),
    ];
    facts.map(|(id, figure)| (strings.text(id).to_owned(), figure)).into()
}

/// Lists the main controls as they are bound now, for the title menu.
fn guide(bindings: &Bindings, strings: &Strings) -> Vec<(String, String)> {
    use Action::*;
    let entry = |(actions, id): (&[Action], UiText)| {
        let firsts = actions.iter().filter_map(|&action| bindings.controls(action).next());
        let labels: Vec<String> = firsts.map(|control| control.label(strings)).collect();
        (labels.join(" "), strings.text(id).to_owned())
    };
    let entries: [(&[Action], UiText); 9] = [
        (&[Forward, Left, Back, Right], UiText::GuideMove),
        (&[Fire], UiText::ActionFire),
        (&[Weapon1, Weapon2, Weapon3, Weapon4, Weapon5], UiText::GuideWeapons),
        (&[Run], UiText::ActionRun),
        (&[Jump], UiText::ActionJump),
        (&[Crouch], UiText::ActionCrouch),
        (&[Use], UiText::ActionUse),
        (&[Map], UiText::MapTitle),
        (&[Pause], UiText::ActionPause),
    ];
    entries.map(entry).into()
}
