//! The system's steady clock. Code that decides by time takes an [`Instant`], so tests can set it.

use std::time::Duration;
pub(crate) use std::time::Instant;

pub(crate) fn now() -> Instant {
    Instant::now()
}

pub(crate) fn since(earlier: Instant) -> Duration {
    earlier.elapsed()
}
