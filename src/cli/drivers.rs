//! Starting graphics drivers without letting their chatter reach standard error.
//!
//! Mesa prints there in most containers, and `Error` has to be the first thing that a failure says.

use std::fs::File;
use std::io::{Read, Seek};
use std::panic::resume_unwind;
use std::thread::{self, JoinHandle};

use super::console;
use crate::Error;
use crate::render::{Choice, Gpu, Renderer, list_adapters};
use crate::source::Diagnostic;

pub(super) fn print_adapters() -> Result<(), Error> {
    quietly(|_| list_adapters())?
        .iter()
        .try_for_each(|adapter| console::print(&adapter.to_string()))
}

pub(super) fn headless_gpu(adapter: Option<&str>) -> Result<Gpu, Error> {
    quietly(|_| Gpu::headless(adapter))
}

/// A folder of shaders is the software renderer's, so with one that is the choice.
pub(super) fn choose_renderer(asked: Choice, has_shaders: bool) -> Result<Choice, Error> {
    match (asked, has_shaders) {
        (Choice::Gpu, true) => Err(Error::argument(
            "`--shaders` replaces the software renderer's files, so it cannot go with `--renderer gpu`",
        )),
        (_, true) => Ok(Choice::Software),
        (_, false) => Ok(asked),
    }
}

/// A headless renderer that can start on a thread of its own, while the level loads. Nothing may be
/// printed to standard error until it is opened or dropped.
pub(super) struct EarlyRenderer {
    adapter: Option<String>,
    starting: Option<JoinHandle<Result<Gpu, Error>>>,
}

impl EarlyRenderer {
    pub(super) fn new(adapter: Option<String>, is_needed: bool) -> Self {
        let wanted = adapter.clone();
        let start = || thread::Builder::new().spawn(move || headless_gpu(wanted.as_deref()));
        Self { adapter, starting: is_needed.then(start).and_then(Result::ok) }
    }

    pub(super) fn open(mut self, choice: Choice) -> Result<Renderer, Error> {
        let gpu = match self.starting.take() {
            Some(starting) => starting.join().unwrap_or_else(|panic| resume_unwind(panic)),
            None => headless_gpu(self.adapter.as_deref()),
        };
        Ok(Renderer::new(gpu?, choice))
    }
}

impl Drop for EarlyRenderer {
    fn drop(&mut self) {
        self.starting.take().map(JoinHandle::join);
    }
}

/// Runs `start` with standard error diverted, until it returns or calls the function it is given.
/// If it fails, the error gains what the drivers said.
pub(super) fn quietly<T>(
    start: impl FnOnce(&mut dyn FnMut()) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut diversion = Diversion::begin();
    let outcome = start(&mut || diversion = None);
    let said = diversion.map(|mut diversion| diversion.text()).unwrap_or_default();
    outcome.map_err(|mut error| {
        // Mesa says this whenever there is no desktop session, and it explains nothing.
        let mut lines = said
            .lines()
            .filter(|line| !line.is_empty() && !line.contains("XDG_RUNTIME_DIR"))
            .take(10)
            .peekable();
        if lines.peek().is_some() {
            error.report.add(lines.fold(
                Diagnostic::warning("driver", "the graphics driver said:"),
                Diagnostic::note,
            ));
        }
        error
    })
}

struct Diversion {
    log: File,
    #[cfg(unix)]
    original: std::os::fd::OwnedFd,
}

impl Diversion {
    #[cfg(unix)]
    fn begin() -> Option<Self> {
        let log = tempfile::tempfile()
            .or_else(|_| File::options().read(true).write(true).open("/dev/null"))
            .ok()?;
        let original = rustix::io::dup(std::io::stderr()).ok()?;
        rustix::stdio::dup2_stderr(&log).ok()?;
        Some(Self { log, original })
    }

    #[cfg(not(unix))]
    fn begin() -> Option<Self> {
        None
    }

    fn text(&mut self) -> String {
        let mut bytes = Vec::new();
        // Whatever could be read is better than nothing.
        let _ = self.log.rewind().and_then(|()| self.log.read_to_end(&mut bytes));
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::stdio::dup2_stderr(&self.original);
        if std::thread::panicking() {
            console::message(&self.text());
        }
    }
}
