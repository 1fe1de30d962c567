//! Whatever can be pressed, and its names in the settings file and on screen.

use serde::de::value::{Error as ValueError, StrDeserializer};
use serde::{Deserialize, Serialize};

use crate::platform::input::gamepad::Pad;
use crate::platform::input::{KeyCode, MouseButton, Wheel};
use crate::rules::text::{Strings, UiText};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(in crate::app) enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
    Wheel(Wheel),
    Pad(Pad),
}

impl Control {
    /// Whether this build can use the control. A build without gamepads keeps their bindings, but
    /// does not show them.
    pub(in crate::app) fn is_available(self) -> bool {
        cfg!(feature = "gamepad") || !matches!(self, Self::Pad(_))
    }

    pub(in crate::app) fn label(self, strings: &Strings) -> String {
        let text = |id| strings.text(id).to_owned();
        let numbered = |number: u32| {
            strings.fill(UiText::ControlMouseOther.id(), &[("number", &number.to_string())])
        };
        match self {
            Self::Key(key) => key_cap(key),
            Self::Mouse(MouseButton::Left) => text(UiText::ControlMouseLeft),
            Self::Mouse(MouseButton::Right) => text(UiText::ControlMouseRight),
            Self::Mouse(MouseButton::Middle) => text(UiText::ControlMouseMiddle),
            Self::Mouse(MouseButton::Back) => numbered(4),
            Self::Mouse(MouseButton::Forward) => numbered(5),
            Self::Mouse(MouseButton::Other(number)) => numbered(number.into()),
            Self::Wheel(Wheel::Up) => text(UiText::ControlWheelUp),
            Self::Wheel(Wheel::Down) => text(UiText::ControlWheelDown),
            Self::Pad(pad) => {
                let button = with_arrows(format!("{pad:?}").replace("Stick", "L"));
                strings.fill(UiText::ControlPad.id(), &[("button", &button)])
            }
        }
    }
}

/// The label that is printed on a key, on a keyboard in the US layout.
fn key_cap(key: KeyCode) -> String {
    let name = format!("{key:?}").replace("Control", "Ctrl");
    if let Some(way) = name.strip_prefix("Arrow") {
        return with_arrows(way.to_owned());
    }
    let sided = |side: &str| Some(format!("{}-{}", &side[..1], name.strip_suffix(side)?));
    let bare = ["Key", "Digit"].into_iter().find_map(|prefix| name.strip_prefix(prefix));
    bare.map(str::to_owned).or(sided("Left")).or(sided("Right")).unwrap_or(name.clone())
}

fn with_arrows(name: String) -> String {
    let arrows = [("Up", "↑"), ("Down", "↓"), ("Left", "←"), ("Right", "→")];
    arrows.into_iter().fold(name, |name, (word, arrow)| name.replace(word, arrow))
}

impl From<Control> for String {
    fn from(control: Control) -> Self {
        match control {
            Control::Key(key) => format!("{key:?}"),
            Control::Mouse(MouseButton::Other(number)) => format!("Mouse{number}"),
            Control::Mouse(button) => format!("Mouse{button:?}"),
            Control::Wheel(way) => format!("Wheel{way:?}"),
            Control::Pad(pad) => format!("Pad{pad:?}"),
        }
    }
}

impl TryFrom<String> for Control {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        fn after<'a, T: Deserialize<'a>>(prefix: &str, name: &str) -> Option<T> {
            T::deserialize(StrDeserializer::<ValueError>::new(name.strip_prefix(prefix)?)).ok()
        }
        let numbered = name.strip_prefix("Mouse").and_then(|number| number.parse().ok());
        (numbered.map(MouseButton::Other).or(after("Mouse", &name)).map(Self::Mouse))
            .or(after("Wheel", &name).map(Self::Wheel))
            .or(after("Pad", &name).map(Self::Pad))
            .or(after("", &name).map(Self::Key))
            .ok_or("not a control, such as `KeyW`, `MouseLeft`, `WheelUp` or `PadA`".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_control_has_a_name_that_reads_back() {
        for (control, name) in [
            (Control::Key(KeyCode::ShiftLeft), "ShiftLeft"),
            (Control::Key(KeyCode::PageUp), "PageUp"),
            (Control::Mouse(MouseButton::Back), "MouseBack"),
            (Control::Mouse(MouseButton::Other(12)), "Mouse12"),
            (Control::Wheel(Wheel::Down), "WheelDown"),
            (Control::Pad(Pad::StickUp), "PadStickUp"),
        ] {
            assert_eq!(String::from(control), name);
            assert_eq!(Control::try_from(name.to_owned()), Ok(control));
        }
        for name in ["", "W", "Mouse", "MouseOther", "Mouse70000", "PadZ"] {
            assert!(Control::try_from(name.to_owned()).is_err(), "{name}");
        }
    }

    #[test]
    fn keys_are_shown_by_their_caps() {
        use KeyCode::*;
        let caps = [KeyW, Digit1, ArrowLeft, ControlRight, PageUp].map(key_cap);
        assert_eq!(caps, ["W", "1", "←", "R-Ctrl", "PageUp"]);
    }
}
