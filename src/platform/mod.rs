//! All that touches the system: files, the clock, threads, signals, windows, input and sound.
//!
//! The rest of the program reaches the system only through here, and `.clippy.toml` holds it to
//! that. A port to another kind of system, such as a browser, replaces this folder.

#![allow(clippy::disallowed_methods)]

#[cfg(target_os = "linux")]
pub(crate) mod affinity;
pub(crate) mod archives;
pub(crate) mod batch;
pub(crate) mod changes;
pub(crate) mod clock;
pub(crate) mod files;
pub(crate) mod folders;
pub(crate) mod input;
pub(crate) mod inputs;
pub(crate) mod lock;
pub(crate) mod memory;
pub(crate) mod output;
pub(crate) mod pipeline;
pub(crate) mod signals;
pub(crate) mod sound;
pub(crate) mod stderr;
pub(crate) mod test_switches;
pub(crate) mod threads;
pub(crate) mod versioned;
pub(crate) mod window;

use std::hash::{BuildHasher, RandomState};

/// A different number each time, to seed a game that a person plays.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
