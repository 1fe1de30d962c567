//! Ways for tests to bring about what no driver does on request. Only a debug build has them.
//!
//! Each is an environment variable that names a file, and is on while that file exists.

use std::path::Path;
use std::time::Duration;

fn is_on(variable: &str) -> bool {
    cfg!(debug_assertions)
        && std::env::var_os(variable).is_some_and(|file| Path::new(&file).exists())
}

pub(crate) fn is_device_to_be_lost() -> bool {
    is_on("CUB3D_DEVICE_LOSS")
}

/// Stands in for a shader compiler that takes a long time.
pub(crate) fn wait_while_compiler_is_stalled() {
    while is_on("CUB3D_COMPILER_STALL") {
        std::thread::sleep(Duration::from_millis(10));
    }
}
