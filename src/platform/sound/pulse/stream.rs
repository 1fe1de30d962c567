//! One playback stream in PulseAudio's native protocol. Every call blocks.

use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::Path;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    PlaybackStreamParams, Prop, Props, ProtocolError, PulseError, SampleFormat, SampleSpec,
    SetClientNameReply,
};

pub(super) const RATE: u32 = 48_000;
pub(super) const CHANNELS: u8 = 2;
const FRAME_BYTES: u32 = CHANNELS as u32 * size_of::<f32>() as u32;
/// From mixing to the speaker. The server asks for a quarter of it at a time.
const LATENCY_MILLISECONDS: u32 = 40;

pub(super) struct Stream {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    /// What the server has asked for and not yet had.
    bytes_owed: u32,
}

impl Stream {
    pub(super) fn open(socket: &Path) -> Result<Self, ProtocolError> {
        let socket = BufReader::new(UnixStream::connect(socket)?);
        let mut stream = Self { socket, version: protocol::MAX_VERSION, channel: 0, bytes_owed: 0 };

        // A server admits its own user without a cookie, but still wants one of the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let server: AuthReply = stream.ask(Command::Auth(AuthParams {
            version: stream.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.filter(|cookie| cookie.len() == 256).unwrap_or(vec![0; 256]),
        }))?;
        stream.version = stream.version.min(server.version);

        let mut props = Props::new();
        props.set(Prop::ApplicationName, c"cub3d");
        props.set(Prop::MediaName, c"Effects and music");
        props.set(Prop::MediaRole, c"game");
        let _: SetClientNameReply = stream.ask(Command::SetClientName(props.clone()))?;

        let created: CreatePlaybackStreamReply =
            stream.ask(Command::CreatePlaybackStream(parameters(props)))?;
        Ok(Self { channel: created.channel, bytes_owed: created.requested_bytes, ..stream })
    }

    fn ask<Reply: CommandReply>(&mut self, command: Command) -> Result<Reply, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// How many frames to write next: at least one, and at most a second's.
    pub(super) fn wait_for_request(&mut self) -> Result<usize, ProtocolError> {
        while self.bytes_owed < FRAME_BYTES {
            // Reading each message whole lets us skip any that the crate cannot parse.
            let length = protocol::read_descriptor(&mut self.socket)?.length;
            let mut message = Vec::new();
            self.socket.by_ref().take(length.into()).read_to_end(&mut message)?;
            match Command::read_tag_prefixed(&mut message.as_slice(), self.version) {
                Ok((_, Command::Request(request))) => {
                    self.bytes_owed = self.bytes_owed.saturating_add(request.length);
                }
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err(ProtocolError::ServerError(PulseError::Killed));
                }
                _ => {}
            }
        }
        let frames = (self.bytes_owed / FRAME_BYTES).min(RATE);
        self.bytes_owed -= frames * FRAME_BYTES;
        Ok(frames as usize)
    }

    pub(super) fn write(&mut self, samples: &[f32]) -> Result<(), ProtocolError> {
        let bytes = bytemuck::cast_slice(samples);
        protocol::write_memblock(self.socket.get_mut(), self.channel, bytes, 0)
    }
}

fn parameters(props: Props) -> PlaybackStreamParams {
    let is_little_endian = cfg!(target_endian = "little");
    let format = if is_little_endian { SampleFormat::Float32Le } else { SampleFormat::Float32Be };
    let latency_bytes = RATE / 1000 * LATENCY_MILLISECONDS * FRAME_BYTES;
    PlaybackStreamParams {
        sample_spec: SampleSpec { format, channels: CHANNELS, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: latency_bytes,
            minimum_request_length: latency_bytes / 4,
            ..Default::default()
        },
        flags: StreamFlags { adjust_latency: true, ..Default::default() },
        props,
        ..Default::default()
    }
}
