//! The menus as a state machine: presses and the pointer go in, and requests come out.

mod menu_input;
mod pages;
mod results;
mod slots;
#[cfg(test)]
mod tests;

use super::controls::{Action, Control};
use super::settings::{Change, Preferences, Setting};
use super::storage::Slot;
use crate::platform::input::KeyCode;
use crate::rules::{Campaign, Difficulty};
use crate::ui::hud_state::Tally;
use crate::ui::page::{Part, Spot};
use menu_input::MenuInput;
pub(super) use pages::clock_time;
pub(super) use results::Totals;
pub(super) use slots::ProfileSummary;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum MenuKind {
    Title,
    /// For a new classic game, or a new profile in a slot.
    Difficulty(Option<usize>),
    Slots(Vec<Slot<ProfileSummary>>),
    Slot(usize, Slot<ProfileSummary>),
    Erase(usize),
    Pause,
    Settings,
    Controls,
    Tally(Tally),
    Death,
    /// The end of the Wilds' story, which comes before the victory menu.
    Ending(Totals),
    Victory,
}

/// What a menu asks the session to do. Each request closes or replaces the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    Resume,
    Continue,
    NewGame(Difficulty),
    Slots,
    Play(usize),
    NewProfile(usize, Difficulty),
    Erase(usize),
    Retry,
    Camp,
    Restart,
    Title,
    Quit,
}

/// The facts about the session that decide which rows a menu has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MenuContext {
    pub(super) has_title: bool,
    pub(super) has_save: bool,
    pub(super) can_retry: bool,
    pub(super) can_restart: bool,
    pub(super) can_go_to_camp: bool,
    /// The campaign that is being played, or that the title offers first.
    pub(super) campaign: Campaign,
    /// The difficulty that is selected at first for a new game.
    pub(super) difficulty: Difficulty,
}

#[derive(Clone, Debug, PartialEq)]
enum Item {
    Ask(Request),
    Open(MenuKind),
    Adjust(Setting),
    Rebind(Action),
    RestoreControls,
    Back,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Menu {
    kind: MenuKind,
    items: Vec<Item>,
    selected: usize,
    /// The menus that going back returns to, with the row that was selected in each.
    parents: Vec<(MenuKind, usize)>,
    /// Whether the next press is to be bound to the selected action.
    pub(super) is_capturing: bool,
}

impl MenuKind {
    fn items(&self, context: MenuContext) -> Vec<Item> {
        let ask = |request, is_offered: bool| is_offered.then_some(Item::Ask(request));
        let open = |kind| Some(Item::Open(kind));
        let [resume, quit] = [Request::Resume, Request::Quit].map(|request| ask(request, true));
        let restart = ask(Request::Restart, context.can_restart);
        let camp = ask(Request::Camp, context.can_go_to_camp);
        let title = ask(Request::Title, context.has_title);
        let submenu = |items: &mut dyn Iterator<Item = Item>, last: Option<Item>| {
            items.map(Some).chain([last, Some(Item::Back)]).collect()
        };
        let items: Vec<Option<Item>> = match self {
            Self::Title => {
                let saved = ask(Request::Continue, context.has_save);
                let classic = open(Self::Difficulty(None));
                vec![ask(Request::Slots, true), saved, classic, open(Self::Settings), quit]
            }
            Self::Pause => vec![resume, open(Self::Settings), restart, camp, title, quit],
            Self::Tally(_) | Self::Ending(_) => vec![resume],
            Self::Death => vec![ask(Request::Retry, context.can_retry), restart, camp, title, quit],
            Self::Victory => vec![camp, title, quit],
            Self::Slots(slots) => {
                let mut menus = slots.iter().enumerate().map(|(index, slot)| match slot {
                    Slot::Empty => Item::Open(Self::Difficulty(Some(index))),
                    _ => Item::Open(Self::Slot(index, slot.clone())),
                });
                submenu(&mut menus, None)
            }
            Self::Slot(index, slot) => {
                let erase = open(Self::Erase(*index)).filter(|_| *slot != Slot::Busy);
                let play = ask(Request::Play(*index), matches!(slot, Slot::Used(_)));
                // Erasing is never first, where a hasty press would choose it.
                let back = Some(Item::Back);
                if play.is_some() { vec![play, erase, back] } else { vec![back, erase] }
            }
            // Going back comes first, so that pressing on and on erases nothing.
            Self::Erase(index) => vec![Some(Item::Back), ask(Request::Erase(*index), true)],
            Self::Difficulty(slot) => {
                let begin = |level| match *slot {
                    Some(slot) => Request::NewProfile(slot, level),
                    None => Request::NewGame(level),
                };
                let levels = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
                submenu(&mut levels.into_iter().map(begin).map(Item::Ask), None)
            }
            Self::Settings => {
                submenu(&mut Setting::ALL.into_iter().map(Item::Adjust), open(Self::Controls))
            }
            Self::Controls => {
                submenu(&mut Action::all().map(Item::Rebind), Some(Item::RestoreControls))
            }
        };
        items.into_iter().flatten().collect()
    }
}

impl Menu {
    pub(super) fn new(kind: MenuKind, context: MenuContext) -> Self {
        let items = kind.items(context);
        let is_usual = |item: &Item| match *item {
            Item::Ask(Request::NewGame(level) | Request::NewProfile(_, level)) => {
                level == context.difficulty
            }
            Item::Ask(Request::Slots) => context.campaign == Campaign::Wilds,
            _ => true,
        };
        let selected = items.iter().position(is_usual).unwrap_or(0);
        Self { kind, items, selected, parents: Vec::new(), is_capturing: false }
    }

    /// Opens a submenu, from which going back returns to this one.
    pub(super) fn enter(&mut self, kind: MenuKind, context: MenuContext) {
        let parent = std::mem::replace(self, Self::new(kind, context));
        self.parents = parent.parents;
        self.parents.push((parent.kind, parent.selected));
    }

    pub(super) fn select_wilds(&mut self) {
        let row = self.items.iter().position(|item| *item == Item::Ask(Request::Slots));
        self.selected = row.unwrap_or(self.selected);
    }

    pub(super) fn select(&mut self, row: usize) {
        self.selected = row.min(self.items.len() - 1);
    }

    /// The menu that any others were opened from.
    pub(super) fn root(&self) -> &MenuKind {
        self.parents.first().map_or(&self.kind, |(kind, _)| kind)
    }

    pub(super) fn edits_settings(&self) -> bool {
        matches!(self.kind, MenuKind::Settings | MenuKind::Controls)
    }

    pub(super) fn selected_setting(&self) -> Option<Setting> {
        if let Item::Adjust(setting) = self.items[self.selected] { Some(setting) } else { None }
    }

    /// Follows the pointer to `spot`. While its button is held, it drags the selected slider.
    pub(super) fn point(&mut self, spot: Spot, is_dragging: bool, preferences: &mut Preferences) {
        match (&self.items[self.selected], spot.part) {
            _ if self.is_capturing => {}
            (Item::Adjust(setting), Part::Track(share)) if is_dragging => {
                if spot.row == self.selected {
                    setting.change(preferences, Change::To(share));
                }
            }
            _ if is_dragging => {}
            _ => self.selected = spot.row,
        }
    }

    /// Handles a press, and returns any request that it makes. `spot` is where the pointer is.
    pub(super) fn press(
        &mut self,
        control: Control,
        spot: Option<Spot>,
        preferences: &mut Preferences,
        context: MenuContext,
    ) -> Option<Request> {
        let settings = &mut preferences.settings;
        let item = self.items[self.selected].clone();
        if std::mem::take(&mut self.is_capturing) {
            if let (Item::Rebind(action), false) = (item, control == Control::Key(KeyCode::Escape))
            {
                settings.rebind(|bindings| bindings.bind(action, control));
            }
            return None;
        }
        let count = self.items.len();
        match (MenuInput::of(control, &settings.controls)?, item) {
            (MenuInput::Up, _) => self.selected = (self.selected + count - 1) % count,
            (MenuInput::Down, _) => self.selected = (self.selected + 1) % count,
            (MenuInput::Step(steps), Item::Adjust(setting)) => {
                setting.change(preferences, Change::By(steps));
            }
            (MenuInput::Clear, Item::Rebind(action)) => {
                settings.rebind(|bindings| bindings.clear(action))
            }
            (MenuInput::Accept, _) => return self.choose(Change::By(1), preferences, context),
            (MenuInput::Click, _) => {
                let Spot { row, part } = spot?;
                self.selected = row;
                let change = match part {
                    Part::Less => Change::By(-1),
                    Part::More | Part::Whole => Change::By(1),
                    Part::Track(share) => Change::To(share),
                };
                return self.choose(change, preferences, context);
            }
            (MenuInput::Escape | MenuInput::Back, _) if !self.parents.is_empty() => {
                self.back(context)
            }
            (MenuInput::Escape, _) => return Some(Request::Quit),
            (MenuInput::Back | MenuInput::Pause, _) if self.kind == MenuKind::Pause => {
                return Some(Request::Resume);
            }
            _ => {}
        }
        None
    }

    fn choose(
        &mut self,
        change: Change,
        preferences: &mut Preferences,
        context: MenuContext,
    ) -> Option<Request> {
        match self.items[self.selected].clone() {
            Item::Ask(request) => return Some(request),
            Item::Open(kind) => self.enter(kind, context),
            Item::Adjust(setting) => setting.change(preferences, change),
            Item::Rebind(_) => self.is_capturing = true,
            Item::RestoreControls => preferences.settings.restore_controls(),
            Item::Back => self.back(context),
        }
        None
    }

    fn back(&mut self, context: MenuContext) {
        if let Some((kind, selected)) = self.parents.pop() {
            (self.items, self.kind, self.selected) = (kind.items(context), kind, selected);
        }
    }
}
