//! The system's steady clock. Code that decides by time takes an [`Instant`], so tests can set it.

use std::time::Duration;
pub(crate) use std::time::Instant;

pub(crate) fn now() -> Instant {
    Instant::now()
}

pub(crate) fn since(earlier: Instant) -> Duration {
    earlier.elapsed()
}

/// How long all of this process's threads have run, where the system counts that finely.
pub(crate) fn processor_time() -> Option<Duration> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    return rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().ok();
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    None
}
