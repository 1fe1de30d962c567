//! Work on other threads. Where the system refuses a thread, the caller's own does the work.

use std::panic::resume_unwind;
use std::sync::{Mutex, mpsc};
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
        // The work is handed over only once the thread exists, so that a refusal does not lose it.
        let (sender, receiver) = mpsc::channel::<F>();
        let started = thread::Builder::new()
            .spawn(move || receiver.recv().expect("the work is sent straight after")());
        match started {
            Ok(thread) => {
                let _ = sender.send(work);
                Self(Progress::Started(thread))
            }
            Err(_) => Self(Progress::Done(work())),
        }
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
