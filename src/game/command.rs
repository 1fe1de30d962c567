//! Everything that a player can ask for in one tick. It is all integers, so that replays are exact.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Command {
    pub(crate) buttons: Buttons,
    /// The change in yaw. Positive is to the right.
    pub(crate) turn: Angle,
    /// The change in pitch. Positive is up.
    pub(crate) look: Angle,
    /// The weapon slot to switch to, counted from 1.
    pub(crate) weapon: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Jump,
    Crouch,
    Use,
    Fire,
    /// Throws a snare, in a campaign that has them.
    Snare,
    /// Sends the party at what the player aims at, or else calls it back.
    Send,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Buttons(u16);

impl Buttons {
    pub(crate) fn press(&mut self, button: Button) {
        self.0 |= 1 << button as u16;
    }

    pub(crate) fn holds(self, button: Button) -> bool {
        self.0 & 1 << button as u16 != 0
    }

    /// Reads two opposed buttons as 1 or -1, or as 0 when both or neither are held.
    pub(crate) fn axis(self, positive: Button, negative: Button) -> f64 {
        f64::from(i8::from(self.holds(positive)) - i8::from(self.holds(negative)))
    }
}

/// An angle in millionths of a degree, so that many small turns add up to a large one exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Angle(pub(crate) i64);

impl Angle {
    pub(crate) const PER_DEGREE: i64 = 1_000_000;

    pub(crate) fn from_degrees(degrees: f64) -> Self {
        Self((degrees * Self::PER_DEGREE as f64).round() as i64)
    }

    pub(crate) fn degrees(self) -> f64 {
        self.0 as f64 / Self::PER_DEGREE as f64
    }
}
