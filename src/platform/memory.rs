//! How much memory this process has.

/// The bytes that it has in RAM, or 0 where the system does not say.
pub(crate) fn in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}
