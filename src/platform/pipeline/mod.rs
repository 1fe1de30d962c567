//! One thread makes items, and others work on them as they come, with a limit on how many wait.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, mpsc};
use std::thread;

/// Hands over an item. It fails once the work on an earlier one has.
pub(crate) type Submit<'a, T, E> = &'a mut dyn FnMut(T) -> Result<(), E>;

/// Runs `produce` on this thread, and `work` on others for each item that it submits.
///
/// Submitting waits only while `limit` items are unfinished, and then for whichever ends first. Each
/// of them has a thread, unless the system refuses one. Even after a failure, this returns only
/// when all have ended, so that none is left half done.
pub(crate) fn run<T: Send, E: Send>(
    limit: usize,
    work: impl Fn(T) -> Result<(), E> + Sync,
    produce: impl FnOnce(Submit<T, E>) -> Result<(), E>,
) -> Result<(), E> {
    let (queue, items) = mpsc::channel();
    let (report, outcomes) = mpsc::channel();
    let items = Mutex::new(items);
    let serve = || {
        for item in std::iter::from_fn(|| items.lock().ok()?.recv().ok()) {
            // A panic is passed on as an outcome, or the producer would wait for this one for ever.
            let _ = report.send(catch_unwind(AssertUnwindSafe(|| work(item))));
        }
    };
    let settle = |outcome: thread::Result<_>| outcome.unwrap_or_else(|panic| resume_unwind(panic));

    thread::scope(|scope| {
        let (mut workers, mut unfinished) = (0, 0);
        let produced = produce(&mut |item| {
            let is_full = unfinished >= limit.max(1);
            for outcome in outcomes.iter().take(is_full.into()).chain(outcomes.try_iter()) {
                unfinished -= 1;
                settle(outcome)?;
            }
            if workers <= unfinished && thread::Builder::new().spawn_scoped(scope, serve).is_ok() {
                workers += 1;
            }
            if workers == 0 {
                return work(item);
            }
            unfinished += usize::from(queue.send(item).is_ok());
            Ok(())
        });
        // The workers end when the queue closes.
        drop(queue);
        outcomes.iter().take(unfinished).map(settle).fold(produced, Result::and)
    })
}

/// Like [`run`], for work in two steps. Items are converted side by side, and then consumed one at a
/// time in the order that they were submitted. Nothing is consumed after a failure to consume.
pub(crate) fn run_in_order<T: Send, U, E: Send, C: FnMut(U) -> Result<(), E> + Send>(
    limit: usize,
    convert: impl Fn(T) -> U + Sync,
    consume: C,
    produce: impl FnOnce(Submit<T, E>) -> Result<(), E>,
) -> Result<(), E> {
    // `consume` itself goes from each item to the next, as a baton does in a relay.
    let (first, mut from_previous) = mpsc::channel();
    let _ = first.send(consume);
    let work = |(item, from_previous, to_next): (T, mpsc::Receiver<C>, mpsc::Sender<C>)| {
        let converted = convert(item);
        // An item that fails drops the baton, and reports the failure itself.
        let Ok(mut consume) = from_previous.recv() else { return Ok(()) };
        consume(converted).map(|()| drop(to_next.send(consume)))
    };
    run(limit, work, |submit| {
        produce(&mut |item| {
            let (to_next, from_this) = mpsc::channel();
            submit((item, std::mem::replace(&mut from_previous, from_this), to_next))
        })
    })
}

#[cfg(test)]
mod tests;
