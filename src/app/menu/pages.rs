//! Building the [`Page`] that shows a menu: its heading, rows and hints.

use super::{Item, Menu, MenuContext, MenuKind, Request, results, slots};
use crate::app::controls::{Action, Bindings};
use crate::app::settings::Preferences;
use crate::app::storage::Slot;
use crate::game::TICKS_PER_SECOND;
use crate::rules::text::{Strings, UiText, WildsText};
use crate::rules::{Campaign, Difficulty};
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
            MenuKind::Title => {
                let motto = match self.items[self.selected] {
                    Item::Ask(Request::Slots) => UiText::WildsMotto,
                    _ => UiText::TitleMotto,
                };
                (Mood::Grand, Some(text(motto)))
            }
            MenuKind::Victory if context.campaign == Campaign::Wilds => {
                (Mood::Grand, context.can_go_to_camp.then(|| text(UiText::WildsVictoryMotto)))
            }
            MenuKind::Victory => {
                (Mood::Grand, context.has_title.then(|| text(UiText::VictoryMotto)))
            }
            MenuKind::Death => (Mood::Grim, None),
            MenuKind::Tally(tally) => (Mood::Plain, Some(tally.name.clone())),
            MenuKind::Difficulty(None) if context.has_save => {
                (Mood::Plain, Some(text(UiText::MenuReplacesSave)))
            }
            MenuKind::Difficulty(Some(slot)) => (Mood::Plain, Some(slots::name(*slot, strings))),
            MenuKind::Slots(_) => (Mood::Plain, Some(text(UiText::WildsMotto))),
            MenuKind::Slot(_, Slot::Used(_)) => (Mood::Plain, None),
            MenuKind::Slot(_, slot) => (Mood::Plain, Some(slot.brief(strings))),
            MenuKind::Erase(_) => (Mood::Plain, Some(text(UiText::SlotEraseMotto))),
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
            passage: matches!(self.kind, MenuKind::Ending(_))
                .then(|| strings.get(WildsText::Epilogue.id()).to_owned()),
            facts: match &self.kind {
                MenuKind::Tally(tally) => results::facts(tally, strings),
                MenuKind::Ending(totals) => totals.facts(strings),
                MenuKind::Slot(_, slot) => slot.facts(strings),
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
        if let MenuKind::Slots(slots) = &self.kind
            && let Some(slot) = slots.get(index)
        {
            let value = Some(Value::Text(slot.brief(strings)));
            return Row { label: slots::name(index, strings), value };
        }
        let id = match &self.items[index] {
            Item::Open(MenuKind::Difficulty(_)) => UiText::MenuClassic,
            Item::Open(MenuKind::Erase(_)) | Item::Ask(Request::Erase(_)) => UiText::MenuErase,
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
            Item::Ask(Request::Continue) => UiText::MenuContinueClassic,
            Item::Ask(Request::Slots) => UiText::MenuWilds,
            Item::Ask(Request::Play(_)) => UiText::MenuContinue,
            Item::Ask(Request::NewGame(level) | Request::NewProfile(_, level)) => {
                difficulty_text(*level)
            }
            Item::Ask(Request::Camp) if self.kind == MenuKind::Victory => UiText::MenuPlayOn,
            Item::Ask(Request::Camp) => UiText::MenuCamp,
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
            Self::Difficulty(_) => UiText::MenuNewGame,
            Self::Slots(_) | Self::Ending(_) => UiText::MenuWilds,
            Self::Slot(slot, _) => return slots::name(*slot, strings),
            Self::Erase(slot) => {
                let number = (slot + 1).to_string();
                return strings.fill(UiText::SlotEraseTitle.id(), &[("number", &number)]);
            }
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

pub(super) fn difficulty_text(difficulty: Difficulty) -> UiText {
    match difficulty {
        Difficulty::Easy => UiText::DifficultyEasy,
        Difficulty::Normal => UiText::DifficultyNormal,
        Difficulty::Hard => UiText::DifficultyHard,
    }
}

/// Writes a length of play as `3:05`, or `1:03:05` if it is an hour or more.
pub(in crate::app) fn clock_time(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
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
