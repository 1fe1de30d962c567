//! The system's clocks. Code that decides by time takes an [`Instant`], so tests can set it.

pub(crate) use std::time::Instant;
use std::time::{Duration, SystemTime};

pub(crate) fn now() -> Instant {
    Instant::now()
}

pub(crate) fn since(earlier: Instant) -> Duration {
    earlier.elapsed()
}

/// The date and time, which the user can set to anything. It is 0 if that is before 1970.
pub(crate) fn seconds_since_1970() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

/// How long all of this process's threads have run, where the system counts that finely.
pub(crate) fn processor_time() -> Option<Duration> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    return rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().ok();
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    None
}
