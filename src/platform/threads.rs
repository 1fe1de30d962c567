//! Work on other threads. Where the system refuses a thread, the caller's own does the work.

use std::panic::resume_unwind;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Work that runs in the background. Dropping it lets the work finish unwatched.
pub(crate) struct Task<T>(Progress<T>);

enum Progress<T> {
    Started(JoinHandle<T>),
    Done(T),
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn spawn<F: FnOnce() -> T + Send + 'static>(work: F) -> Self {
        // A refusal drops the thread's closure, so the work is kept where the caller can reach it.
        let slot = Arc::new(Mutex::new(Some(work)));
        let run = move || {
            let work = slot.lock().ok().and_then(|mut slot| slot.take());
            work.expect("only one thread takes the work")()
        };
        Self(match thread::Builder::new().spawn(run.clone()) {
            Ok(thread) => Progress::Started(thread),
            Err(_) => Progress::Done(run()),
        })
    }

    pub(crate) fn is_finished(&self) -> bool {
        match &self.0 {
            Progress::Started(thread) => thread.is_finished(),
            Progress::Done(_) => true,
        }
    }

    /// Waits for the result. If the work panicked, so does this.
    pub(crate) fn join(self) -> T {
        match self.0 {
            Progress::Started(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Progress::Done(result) => result,
        }
    }
}

/// Does work that recurses deeply, on a stack of `mib` MiB. Windows gives the main thread only one.
pub(crate) fn with_stack<T: Send>(mib: usize, work: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(mib << 20).spawn_scoped(scope, &work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Err(_) => work(),
        }
    })
}

/// Does `work` on every item, with up to `threads` of them at a time.
pub(crate) fn parallel_for_each<T: Send>(threads: usize, items: Vec<T>, work: impl Fn(T) + Sync) {
    let queue = Mutex::new(items);
    let next = || queue.lock().ok()?.pop();
    let take_all = || std::iter::from_fn(next).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..threads.min(cores()) {
            let _ = thread::Builder::new().spawn_scoped(scope, take_all);
        }
        take_all();
    });
}
