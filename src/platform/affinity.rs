//! This process's threads on Linux, and which cores each may run on.

use std::fs;

use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_setaffinity};

#[derive(Clone, Copy)]
pub(crate) struct ThreadId(Pid);

/// The threads with their names, oldest first.
pub(crate) fn threads() -> Vec<(ThreadId, String)> {
    let entries = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    Vec::from_iter(entries.filter_map(|entry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        Some((ThreadId(id), fs::read_to_string(entry.path().join("comm")).ok()?))
    }))
}

pub(crate) fn own_name() -> Option<String> {
    fs::read_to_string("/proc/thread-self/comm").ok()
}

/// The cores that the calling thread may use.
pub(crate) fn allowed_cores() -> Option<Vec<usize>> {
    let allowed = sched_getaffinity(None).ok()?;
    Some(Vec::from_iter((0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core))))
}

/// Keeps a thread to these cores, if the system allows it.
pub(crate) fn pin(thread: ThreadId, cores: impl Iterator<Item = usize>) {
    let mut set = CpuSet::new();
    cores.for_each(|core| set.set(core));
    let _ = sched_setaffinity(Some(thread.0), &set);
}
