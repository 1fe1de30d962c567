//! Starting graphics drivers without letting their messages reach standard error.
//!
//! Mesa prints there in most containers, and `Error` has to be the first thing that a failure says.

use super::console;
use crate::Error;
use crate::platform::stderr::Diversion;
use crate::platform::threads::Task;
use crate::render::{Gpu, RenderOptions, Renderer, Tuning, list_adapters};
use crate::source::Diagnostic;

pub(super) fn print_adapters() -> Result<(), Error> {
    quietly(list_adapters)?.iter().try_for_each(|adapter| console::print(&adapter.to_string()))
}

pub(super) fn headless_gpu(adapter: Option<&str>) -> Result<Gpu, Error> {
    quietly(|| Gpu::headless(adapter))
}

/// A headless renderer that can start on a thread of its own, while the level loads. Nothing may be
/// printed to standard error until it is opened or dropped.
pub(super) struct EarlyRenderer {
    adapter: Option<String>,
    starting: Option<Task<Result<Gpu, Error>>>,
}

impl EarlyRenderer {
    pub(super) fn new(adapter: Option<String>, is_needed: bool) -> Self {
        let wanted = adapter.clone();
        let start = || Task::spawn(move || headless_gpu(wanted.as_deref()));
        Self { adapter, starting: is_needed.then(start) }
    }

    pub(super) fn open(mut self, options: &RenderOptions) -> Result<Renderer, Error> {
        let gpu = match self.starting.take() {
            Some(starting) => starting.join(),
            None => headless_gpu(self.adapter.as_deref()),
        };
        options.open(gpu?, Tuning::default())
    }
}

impl Drop for EarlyRenderer {
    fn drop(&mut self) {
        self.starting.take().map(Task::join);
    }
}

fn quietly<T>(start: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let driver_output = DriverOutput::divert();
    driver_output.explain(start())
}

/// Captures what drivers print to standard error as they start.
pub(super) struct DriverOutput(Option<Diversion>);

impl DriverOutput {
    pub(super) fn divert() -> Self {
        Self(Diversion::begin())
    }

    /// Ends the capture after a successful start, and drops what was printed.
    pub(super) fn stop_diverting(&mut self) {
        self.0 = None;
    }

    /// Adds what the drivers printed to `outcome`, if it is a failure.
    pub(super) fn explain<T>(self, outcome: Result<T, Error>) -> Result<T, Error> {
        let printed = self.0.map(|mut diversion| diversion.text()).unwrap_or_default();
        outcome.map_err(|mut error| {
            // Mesa says this whenever there is no desktop session, and it explains nothing.
            let explains = |line: &&str| !line.is_empty() && !line.contains("XDG_RUNTIME_DIR");
            let mut lines = printed.lines().filter(explains).take(10).peekable();
            if lines.peek().is_some() {
                let warning = Diagnostic::warning("driver", "the graphics driver said:");
                error.report.add(lines.fold(warning, Diagnostic::note));
            }
            error
        })
    }
}
