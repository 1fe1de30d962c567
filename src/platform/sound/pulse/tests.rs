//! Servers that are missing, rude, mute or short-lived, each on a socket of the test's own.

use std::io::{BufReader, Read};
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::thread;
use std::time::Duration;

use pulseaudio::protocol::{
    self, AuthReply, Command, CreatePlaybackStreamReply, MAX_VERSION, Request, SetClientNameReply,
};

use super::Pulse;
use crate::audio::Audio;
use crate::content::ContentStore;
use crate::source::Severity;

/// The warning for a socket that `prepare` has set up, with its path written as `SOCKET`.
fn warning<Kept>(prepare: impl FnOnce(&Path) -> Kept) -> String {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("native");
    let _kept = prepare(&socket);
    let warning =
        Audio::open_on::<Pulse>(Some(vec![socket.clone()]), ContentStore::builtin()).err().unwrap();
    assert_eq!((warning.severity, warning.code), (Severity::Warning, "no-sound"));
    warning.message.replace(socket.to_str().unwrap(), "SOCKET")
}

/// Ends a broken test that would otherwise wait for ever.
const NEVER: Duration = Duration::from_secs(60);
const UNUSABLE: &str = "playing without sound: cannot use the sound server at SOCKET: ";

#[test]
fn a_missing_server_is_a_warning_and_one_that_has_died_is_named() {
    assert_eq!(
        warning(|_| ()),
        "playing without sound: no PulseAudio or PipeWire server was found"
    );
    let message = warning(|socket| std::fs::write(socket, "").unwrap());
    assert!(message.starts_with(UNUSABLE) && message.contains("refused"), "{message}");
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
        "playing without sound: the sound server did not answer within a second"
    );
}

/// Admits one client, calls `play`, and returns a tenth of a second of its samples. Then hangs up.
fn serve(listener: &UnixListener, play: impl FnOnce()) -> Vec<f32> {
    let mut client = listener.accept().unwrap().0;
    client.set_read_timeout(Some(NEVER)).unwrap();
    let mut input = BufReader::new(client.try_clone().unwrap());
    for _ in 0..3 {
        let (tag, command) = protocol::read_command_message(&mut input, MAX_VERSION).unwrap();
        match command {
            Command::Auth(_) => {
                let reply = AuthReply { version: MAX_VERSION, ..Default::default() };
                protocol::write_reply_message(&mut client, tag, &reply, MAX_VERSION)
            }
            Command::CreatePlaybackStream(stream) => {
                let reply = CreatePlaybackStreamReply {
                    sample_spec: stream.sample_spec,
                    channel_map: stream.channel_map,
                    sink_name: Some(c"speakers".into()),
                    ..Default::default()
                };
                protocol::write_reply_message(&mut client, tag, &reply, MAX_VERSION)
            }
            _ => {
                let reply = SetClientNameReply { client_id: 0 };
                protocol::write_reply_message(&mut client, tag, &reply, MAX_VERSION)
            }
        }
        .unwrap();
    }
    play();
    let request = Command::Request(Request { channel: 0, length: 4800 * 2 * 4 });
    protocol::write_command_message(&mut client, u32::MAX, &request, MAX_VERSION).unwrap();
    let mut samples = vec![0.0; protocol::read_descriptor(&mut input).unwrap().length as usize / 4];
    input.read_exact(bytemuck::cast_slice_mut(&mut samples)).unwrap();
    samples
}

#[test]
fn a_server_gets_the_samples_that_it_asks_for_and_so_does_the_one_that_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("native");
    let listener = UnixListener::bind(&socket).unwrap();
    let (ready, turns) = std::sync::mpsc::sync_channel(0);
    let server = thread::spawn(move || {
        // The second message is taken only once the effect has started.
        [(); 2].map(|()| serve(&listener, || (0..2).for_each(|_| ready.send(()).unwrap())))
    });
    // The sockets before it are one that is missing, and one that nobody listens on.
    let [missing, stale] = ["missing", "stale"].map(|name| folder.path().join(name));
    std::fs::write(&stale, "").unwrap();
    let sockets = Some(vec![missing, stale, socket]);
    let mut audio = Audio::open_on::<Pulse>(sockets, ContentStore::builtin()).unwrap();
    let next_turn = || turns.recv_timeout(NEVER).unwrap();
    for _ in 0..2 {
        next_turn();
        audio.play("fire-pistol", None);
        next_turn();
    }
    for samples in server.join().unwrap() {
        assert_eq!(samples.len(), 4800 * 2);
        assert!(samples.iter().any(|sample| *sample > 0.2));
    }
}
