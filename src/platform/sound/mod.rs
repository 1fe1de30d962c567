//! The sound device, as a backend for kira's mixer.

#[cfg(target_os = "linux")]
mod pulse;

#[cfg(target_os = "linux")]
pub(crate) type Device = pulse::Pulse;
#[cfg(not(target_os = "linux"))]
pub(crate) type Device = kira::backend::cpal::CpalBackend;
