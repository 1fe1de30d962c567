//! What a player can do, and which controls do it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Control;
use super::Control::{Key, Mouse};
use crate::platform::input::KeyCode::*;
use crate::platform::input::gamepad::Pad;
use crate::platform::input::{MouseButton, Wheel};
use crate::rules::text::{Strings, UiText};

const MAX_CONTROLS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::app) enum Action {
    Forward,
    Back,
    Left,
    Right,
    TurnLeft,
    TurnRight,
    LookUp,
    LookDown,
    Run,
    Jump,
    Crouch,
    Use,
    Fire,
    NextWeapon,
    PreviousWeapon,
    Weapon1,
    Weapon2,
    Weapon3,
    Weapon4,
    Weapon5,
    Weapon6,
    Map,
    Pause,
    Snare,
    Send,
    Journal,
}

const fn pad(button: Pad) -> Control {
    Control::Pad(button)
}

/// Each action in the order of [`Action`], with its name and its default controls.
const ACTIONS: [(Action, UiText, &[Control]); 26] = [
    (Action::Forward, UiText::ActionForward, &[Key(KeyW), pad(Pad::StickUp)]),
    (Action::Back, UiText::ActionBack, &[Key(KeyS), pad(Pad::StickDown)]),
    (Action::Left, UiText::ActionLeft, &[Key(KeyA), pad(Pad::StickLeft)]),
    (Action::Right, UiText::ActionRight, &[Key(KeyD), pad(Pad::StickRight)]),
    (Action::TurnLeft, UiText::ActionTurnLeft, &[Key(ArrowLeft)]),
    (Action::TurnRight, UiText::ActionTurnRight, &[Key(ArrowRight)]),
    (Action::LookUp, UiText::ActionLookUp, &[Key(ArrowUp)]),
    (Action::LookDown, UiText::ActionLookDown, &[Key(ArrowDown)]),
    (Action::Run, UiText::ActionRun, &[Key(ShiftLeft), Key(ShiftRight), pad(Pad::L2)]),
    (Action::Jump, UiText::ActionJump, &[Key(Space), pad(Pad::A)]),
    (
        Action::Crouch,
        UiText::ActionCrouch,
        &[Key(KeyC), Key(ControlLeft), Key(ControlRight), pad(Pad::B)],
    ),
    (Action::Use, UiText::ActionUse, &[Key(KeyE), pad(Pad::X)]),
    (Action::Fire, UiText::ActionFire, &[Mouse(MouseButton::Left), Key(KeyF), pad(Pad::R2)]),
    (Action::NextWeapon, UiText::ActionNextWeapon, &[Control::Wheel(Wheel::Down), pad(Pad::R1)]),
    (
        Action::PreviousWeapon,
        UiText::ActionPreviousWeapon,
        &[Control::Wheel(Wheel::Up), pad(Pad::L1)],
    ),
    (Action::Weapon1, UiText::ActionWeapon, &[Key(Digit1), pad(Pad::Up)]),
    (Action::Weapon2, UiText::ActionWeapon, &[Key(Digit2), pad(Pad::Right)]),
    (Action::Weapon3, UiText::ActionWeapon, &[Key(Digit3), pad(Pad::Down)]),
    (Action::Weapon4, UiText::ActionWeapon, &[Key(Digit4), pad(Pad::Left)]),
    (Action::Weapon5, UiText::ActionWeapon, &[Key(Digit5)]),
    (Action::Weapon6, UiText::ActionWeapon, &[Key(Digit6)]),
    (Action::Map, UiText::MapTitle, &[Key(Tab), pad(Pad::Select)]),
    (Action::Pause, UiText::ActionPause, &[Key(KeyP), pad(Pad::Start)]),
    (Action::Snare, UiText::ActionSnare, &[Key(KeyQ), Mouse(MouseButton::Right), pad(Pad::R3)]),
    (Action::Send, UiText::ActionSend, &[Key(KeyR), Mouse(MouseButton::Middle), pad(Pad::L3)]),
    (Action::Journal, UiText::ActionJournal, &[Key(KeyJ), pad(Pad::Y)]),
];

/// The controls that the Wilds' actions borrow, each with what it does in any other game.
const BORROWED: [(Control, Action); 2] =
    [(Mouse(MouseButton::Right), Action::Use), (pad(Pad::Y), Action::Weapon5)];

impl Action {
    pub(in crate::app) fn all() -> impl Iterator<Item = Self> {
        ACTIONS.into_iter().map(|(action, ..)| action)
    }

    /// The weapon slot that the action selects, from 1.
    pub(in crate::app) fn slot(self) -> Option<u8> {
        let is_weapon = (Self::Weapon1..=Self::Weapon6).contains(&self);
        is_weapon.then(|| self as u8 - Self::Weapon1 as u8 + 1)
    }

    pub(in crate::app) fn label(self, strings: &Strings) -> String {
        let slot = self.slot().unwrap_or_default().to_string();
        strings.fill(ACTIONS[self as usize].1.id(), &[("slot", &slot)])
    }
}

type BindingMap = BTreeMap<Action, Vec<Control>>;

/// The controls of each action. Every action has an entry, and no control does two things.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BindingMap")]
pub(in crate::app) struct Bindings(BindingMap);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.into_iter().map(|(action, _, controls)| (action, controls.into())).collect())
    }
}

/// An action that a file leaves out keeps those of its default controls that are free.
impl From<BindingMap> for Bindings {
    fn from(written: BindingMap) -> Self {
        let mut bindings = Self::default();
        for (action, controls) in written {
            bindings.0.insert(action, Vec::new());
            controls.into_iter().for_each(|control| bindings.bind(action, control));
        }
        bindings
    }
}

impl Bindings {
    pub(in crate::app) fn action(&self, control: Control) -> Option<Action> {
        self.0.iter().find(|(_, controls)| controls.contains(&control)).map(|(&action, _)| action)
    }

    /// What a control does outside the Wilds, where their actions have no use.
    pub(in crate::app) fn classic_action(&self, control: Control) -> Option<Action> {
        match self.action(control)? {
            Action::Snare | Action::Send | Action::Journal => {
                BORROWED.into_iter().find(|&(it, _)| it == control).map(|(_, action)| action)
            }
            action => Some(action),
        }
    }

    /// The controls that are bound to `action` and that this build can use.
    pub(in crate::app) fn controls(&self, action: Action) -> impl Iterator<Item = Control> {
        self.0[&action].iter().copied().filter(|control| control.is_available())
    }

    /// The one control to name for an action. One on the device in use comes first, and then one
    /// that the player has chosen.
    pub(in crate::app) fn main_control(&self, action: Action, is_on_pad: bool) -> Option<Control> {
        let (.., defaults) = ACTIONS[action as usize];
        self.controls(action).min_by_key(|control| {
            (matches!(control, Control::Pad(_)) != is_on_pad, defaults.contains(control))
        })
    }

    /// Binds a control, and unbinds it from any other action. An action with too many controls
    /// loses its oldest.
    pub(in crate::app) fn bind(&mut self, action: Action, control: Control) {
        self.0.values_mut().for_each(|controls| controls.retain(|&other| other != control));
        let controls = self.0.entry(action).or_default();
        controls.push(control);
        let mut surplus =
            controls.iter().filter(|it| it.is_available()).count().saturating_sub(MAX_CONTROLS);
        controls.retain(|control| {
            let is_dropped = surplus > 0 && control.is_available();
            surplus -= usize::from(is_dropped);
            !is_dropped
        });
    }

    pub(in crate::app) fn clear(&mut self, action: Action) {
        self.0.entry(action).or_default().retain(|control| !control.is_available());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_controls_that_are_shown_count_towards_the_limit() {
        let mut bindings = Bindings::default();
        let shown = bindings.controls(Action::Crouch).count();
        bindings.bind(Action::Crouch, Control::Wheel(Wheel::Up));
        assert_eq!(bindings.controls(Action::Crouch).count(), MAX_CONTROLS.min(shown + 1));
    }

    #[test]
    fn the_defaults_are_in_order_and_share_no_control() {
        let bindings = Bindings::default();
        for (index, (action, _, controls)) in ACTIONS.into_iter().enumerate() {
            assert_eq!(action as usize, index);
            assert!(controls.iter().all(|&control| bindings.action(control) == Some(action)));
        }
        assert_eq!(Bindings::from(bindings.0.clone()), bindings);
    }

    #[test]
    fn a_file_that_gives_one_action_leaves_the_others_their_free_controls() {
        let bindings = Bindings::from(BindingMap::from([(Action::Jump, vec![Key(KeyC)])]));
        assert_eq!(bindings.action(Key(KeyC)), Some(Action::Jump));
        assert_eq!(bindings.action(Key(Space)), None);
        assert_eq!(bindings.action(Key(ControlLeft)), Some(Action::Crouch));
    }

    #[test]
    fn outside_the_wilds_a_borrowed_control_does_what_it_always_did() {
        let (bindings, click) = (Bindings::default(), Mouse(MouseButton::Right));
        let controls = [click, pad(Pad::Y), Key(KeyQ), Key(KeyF)];
        use Action::*;
        assert_eq!(controls.map(|it| bindings.action(it)), [Snare, Journal, Snare, Fire].map(Some));
        let classic = controls.map(|it| bindings.classic_action(it));
        assert_eq!(classic, [Some(Use), Some(Weapon5), None, Some(Fire)]);
    }

    #[test]
    fn a_released_file_keeps_its_controls_and_the_newer_actions_take_what_is_left() {
        let click = Mouse(MouseButton::Right);
        let written = [(Action::Use, vec![Key(KeyE), click]), (Action::Crouch, vec![Key(KeyR)])];
        let bindings = Bindings::from(BindingMap::from(written));
        assert_eq!(bindings.action(click), Some(Action::Use));
        assert_eq!(bindings.action(Key(KeyR)), Some(Action::Crouch));
        assert_eq!(bindings.main_control(Action::Snare, false), Some(Key(KeyQ)));
        assert_eq!(bindings.main_control(Action::Send, false), Some(Mouse(MouseButton::Middle)));
    }
}
