//! Ctrl-C, and the system asking the program to end.

/// Calls `handler` on another thread each time, in place of ending the process. A third signal ends
/// it anyway, in case it is stuck. A process can have only one handler.
pub(crate) fn on_interrupt(mut handler: impl FnMut() + Send + 'static) {
    const INTERRUPTED: i32 = 130;
    let mut count = 0;
    // If the handler cannot be set, a signal ends the process at once, and old files stay whole.
    let _ = ctrlc::set_handler(move || {
        // Two signals are no sign of impatience: a closing terminal sends two, as does `timeout`.
        count += 1;
        if count == 3 {
            std::process::exit(INTERRUPTED);
        }
        handler();
    });
}
