//! Servers that are missing, rude or mute, each on a socket of the test's own.

use std::os::unix::net::UnixListener;
use std::path::Path;
use std::thread;

use super::Pulse;
use crate::audio::Audio;
use crate::source::Severity;

/// The warning for a socket that `prepare` has set up, with its path written as `SOCKET`.
fn warning<Kept>(prepare: impl FnOnce(&Path) -> Kept) -> String {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("native");
    let _kept = prepare(&socket);
    let warning = Audio::open_on::<Pulse>(Some(socket.clone())).err().unwrap();
    assert_eq!((warning.severity, warning.code), (Severity::Warning, "no-sound"));
    warning.message.replace(socket.to_str().unwrap(), "SOCKET")
}

const UNUSABLE: &str = "playing without sound: cannot use the sound server at SOCKET: ";

#[test]
fn a_missing_server_is_a_warning_that_names_its_socket() {
    let message = warning(|_| ());
    assert!(message.starts_with(UNUSABLE) && message.contains("No such file"), "{message}");
}

#[test]
fn a_server_that_hangs_up_is_a_warning() {
    let message = warning(|socket| {
        let listener = UnixListener::bind(socket).unwrap();
        thread::spawn(move || drop(listener.accept()))
    });
    assert!(message.starts_with(UNUSABLE), "{message}");
}

#[test]
fn a_server_that_never_answers_is_given_up() {
    assert_eq!(
        warning(|socket| UnixListener::bind(socket).unwrap()),
        "playing without sound: the sound server at SOCKET did not answer within a second"
    );
}
