//! Jobs here wait on channels and barriers, so a pipeline that lacks a property cannot pass by luck.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::Receiver;
use std::sync::{Barrier, Mutex, mpsc};
use std::time::Duration;

use super::{run, run_in_order};

/// The deadline only turns a deadlock into a failure.
fn wait_for(signal: &Receiver<()>) -> Result<(), &'static str> {
    signal.recv_timeout(Duration::from_secs(120)).map_err(|_| "the signal never came")
}

#[test]
fn a_stuck_item_holds_up_neither_the_producer_nor_the_other_items() {
    let (release, released) = mpsc::channel();
    let finished = AtomicUsize::new(0);
    let work = |gate: Option<Receiver<()>>| {
        gate.as_ref().map_or(Ok(()), wait_for).map(|()| _ = finished.fetch_add(1, SeqCst))
    };
    let outcome = run(2, work, |submit| {
        submit(Some(released))?;
        (0..100).try_for_each(|_| submit(None))?;
        assert!(finished.load(SeqCst) >= 99);
        release.send(()).map_err(|_| "the first item gave up")
    });
    assert_eq!((outcome, finished.into_inner()), (Ok(()), 101));
}

#[test]
fn as_many_items_as_the_limit_are_worked_on_at_once_and_no_more_are_taken() {
    const LIMIT: usize = 5;
    let (all_at_work, finished) = (Barrier::new(LIMIT), AtomicUsize::new(0));
    let work = |()| {
        all_at_work.wait();
        finished.fetch_add(1, SeqCst);
        Ok::<(), ()>(())
    };
    let mut most_unfinished = 0;
    let outcome = run(LIMIT, work, |submit| {
        (1..=40 * LIMIT).try_for_each(|submitted| {
            submit(())?;
            most_unfinished = most_unfinished.max(submitted - finished.load(SeqCst));
            Ok(())
        })
    });
    assert!(outcome.is_ok() && most_unfinished <= LIMIT, "{most_unfinished}");
    assert_eq!(finished.into_inner(), 40 * LIMIT);
}

#[test]
fn a_failure_stops_the_producer_and_unfinished_items_still_end() {
    let (release, released) = mpsc::channel();
    let finished = AtomicUsize::new(0);
    let work = |gate: Option<Receiver<()>>| {
        wait_for(&gate.ok_or("disk full")?).map(|()| _ = finished.fetch_add(1, SeqCst))
    };
    let outcome = run(2, work, |submit| {
        submit(Some(released))?;
        let refused = submit(None).and_then(|()| submit(None));
        assert_eq!(refused, Err("disk full"));
        release.send(()).unwrap();
        refused
    });
    assert_eq!((outcome, finished.into_inner()), (Err("disk full"), 1));
    assert_eq!(run(2, |()| Err("the last one"), |submit| submit(())), Err("the last one"));
}

#[test]
#[should_panic(expected = "a bug")]
fn a_panic_in_the_work_reaches_the_caller() {
    let _ = run::<u8, ()>(1, |_| panic!("a bug"), |submit| (0..9).try_for_each(submit));
}

#[test]
fn items_converted_last_to_first_are_consumed_first_to_last() {
    let (opens, gates): (Vec<_>, Vec<_>) = (0..4).map(|_| mpsc::channel()).unzip();
    let (converted, mut consumed) = (Mutex::new(Vec::new()), Vec::new());
    let convert = |(index, gate): (usize, Receiver<()>)| {
        wait_for(&gate).unwrap();
        converted.lock().unwrap().push(index);
        if let Some(previous) = index.checked_sub(1) {
            opens[previous].send(()).unwrap();
        }
        index
    };
    let consume = |index| {
        consumed.push(index);
        Ok(())
    };
    let outcome = run_in_order(4, convert, consume, |submit| {
        gates.into_iter().enumerate().try_for_each(submit)?;
        opens[3].send(())
    });
    assert_eq!(outcome, Ok(()));
    assert_eq!((converted.into_inner().unwrap(), consumed), (vec![3, 2, 1, 0], vec![0, 1, 2, 3]));
}

#[test]
fn nothing_is_consumed_after_a_failure() {
    let mut consumed = Vec::new();
    let consume = |index: u32| {
        consumed.push(index);
        if index == 2 { Err("closed pipe") } else { Ok(()) }
    };
    let outcome = run_in_order(4, |index| index, consume, |submit| (0..).try_for_each(submit));
    assert_eq!((outcome, consumed), (Err("closed pipe"), vec![0, 1, 2]));
}
