//! Ctrl-C, and the system asking the program to end. A process can catch them in only one way.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

/// Calls `handler` on another thread each time, in place of ending the process.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) {
    // If the handler cannot be set, a signal ends the process at once, and old files stay whole.
    let _ = ctrlc::set_handler(until_impatient(handler));
}

/// Returns a flag that is set in place of ending the process. A job under `nohup` goes on ignoring
/// hangups.
pub(crate) fn interrupt_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let shared = flag.clone();
    // This takes over all three signals, or none if any of them is being ignored.
    if ctrlc::try_set_handler(until_impatient(move || shared.store(true, Ordering::Relaxed)))
        .is_err()
    {
        for signal in [SIGINT, SIGTERM] {
            let _ = signal_hook::flag::register(signal, flag.clone());
        }
    }
    flag
}

/// A third signal ends the process anyway, in case it is stuck. Two are no sign of impatience: a
/// closing terminal sends two, as does `timeout`.
fn until_impatient(mut handler: impl FnMut() + Send) -> impl FnMut() + Send {
    const INTERRUPTED: i32 = 130;
    let mut count = 0;
    move || {
        count += 1;
        if count == 3 {
            std::process::exit(INTERRUPTED);
        }
        handler();
    }
}
