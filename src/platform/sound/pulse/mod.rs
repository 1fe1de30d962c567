//! A kira backend that talks to a PulseAudio or PipeWire server, and so links no C library.

mod sockets;
mod stream;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::ProtocolError;

use stream::{CHANNELS, RATE, Stream};

/// The longest that a server can hold up the game's start.
const PATIENCE: Duration = Duration::from_secs(1);
/// The time between attempts to find a lost server again.
const RETRY: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("no PulseAudio or PipeWire server was found")]
    NoServer,
    #[error("the sound server did not answer within a second")]
    NoAnswer,
    #[error("cannot use the sound server at {0}: {1}")]
    Unusable(PathBuf, ProtocolError),
    #[error("cannot start a thread: {0}")]
    NoThread(#[from] io::Error),
}

pub(crate) struct Pulse {
    /// Hands the renderer to the thread that feeds the server. Dropping it ends that thread.
    renderer: Sender<Renderer>,
}

impl Backend for Pulse {
    /// The sockets to try, if not those that the environment names.
    type Settings = Option<Vec<PathBuf>>;
    type Error = Failure;

    fn setup(sockets: Self::Settings, _: usize) -> Result<(Self, u32), Failure> {
        let sockets = sockets.unwrap_or_else(|| sockets::candidates(|name| std::env::var_os(name)));
        let (renderer, owner) = mpsc::channel();
        let (report, outcome) = mpsc::channel();
        // Even connecting can block for ever, so the thread does that too.
        thread::Builder::new().name("sound".into()).spawn(move || match connect(sockets) {
            Ok((stream, socket)) => {
                let _ = report.send(Ok(()));
                play(stream, &socket, &owner);
            }
            Err(failure) => drop(report.send(Err(failure))),
        })?;
        outcome.recv_timeout(PATIENCE).unwrap_or(Err(Failure::NoAnswer))?;
        Ok((Self { renderer }, RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Failure> {
        self.renderer.send(renderer).map_err(|_| Failure::NoServer)
    }
}

/// Takes the first server that works. Failing that, it blames the first socket that exists.
fn connect(sockets: Vec<PathBuf>) -> Result<(Stream, PathBuf), Failure> {
    let mut failure = None;
    for socket in sockets.into_iter().filter(|socket| socket.exists()) {
        match Stream::open(&socket) {
            Ok(stream) => return Ok((stream, socket)),
            Err(cause) => failure = failure.or(Some(Failure::Unusable(socket, cause))),
        }
    }
    Err(failure.unwrap_or(Failure::NoServer))
}

/// Feeds the server, and the next one at that socket if it goes away, until `owner` hangs up.
fn play(first: Stream, socket: &Path, owner: &Receiver<Renderer>) {
    let Ok(mut renderer) = owner.recv() else { return };
    let mut samples = Vec::new();
    let mut stream = Some(first);
    while !matches!(owner.try_recv(), Err(TryRecvError::Disconnected)) {
        if let Some(open) = &mut stream {
            let fed = open.wait_for_request().and_then(|frames| {
                render(&mut renderer, frames, &mut samples);
                open.write(&samples)
            });
            stream = stream.filter(|_| fed.is_ok());
        } else if matches!(owner.recv_timeout(RETRY), Err(RecvTimeoutError::Timeout)) {
            // Time passes unheard, so that old effects do not all sound when the server is back.
            render(&mut renderer, RETRY.as_secs() as usize * RATE as usize, &mut samples);
            stream = Stream::open(socket).ok();
        }
    }
}

fn render(renderer: &mut Renderer, frames: usize, samples: &mut Vec<f32>) {
    samples.resize(frames * usize::from(CHANNELS), 0.0);
    renderer.on_start_processing();
    renderer.process(samples, CHANNELS.into());
}
