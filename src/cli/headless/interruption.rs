//! Ctrl-C, turned into an error. Ending the process at once would leave temporary files behind.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;
use crate::platform::output::cannot_write;
use crate::platform::signals;

pub(super) struct Interruption<'a> {
    output: &'a Path,
    has_come: Arc<AtomicBool>,
}

impl<'a> Interruption<'a> {
    pub(super) fn catch(output: &'a Path) -> Self {
        Self { output, has_come: signals::interrupt_flag() }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self.has_come.load(Ordering::Relaxed) {
            true => Err(cannot_write(self.output, &io::Error::other("it was interrupted"))),
            false => Ok(()),
        }
    }
}
