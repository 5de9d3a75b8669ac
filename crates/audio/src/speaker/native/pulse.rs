//! PulseAudio's own protocol, which PipeWire serves too. Unlike ALSA, it needs no C library.

use std::error::Error;
use std::ffi::CString;
use std::fs;
use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};

use super::Shared;
use crate::{Mixer, SAMPLE_RATE, SILENCE, Sample, millis};

const SAMPLE_BYTES: usize = size_of::<Sample>();
/// How much the server holds, with the device's own buffer, and how much it asks for at a time.
const BUFFER: usize = millis(20) as usize;
const BLOCK: usize = millis(4) as usize;
const REPLY_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) fn run(name: &str, shared: &Shared) -> Result<(), String> {
    let path =
        pulseaudio::socket_path_from_env().ok_or("no PulseAudio or PipeWire server is running")?;
    let (mut server, channel, wanted) = UnixStream::connect(&path)
        .map_err(Box::from)
        .and_then(|socket| Server::open_stream(socket, name))
        .map_err(|cause| format!("cannot play through {}: {cause}", path.display()))?;
    server.feed(shared, channel, wanted).map_err(|cause| match cause.downcast_ref() {
        Some(ProtocolError::Io(_)) => "the sound server has gone".to_owned(),
        _ => cause.to_string(),
    })
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    /// Also returns the stream's channel, and how many bytes it wants first.
    fn open_stream(socket: UnixStream, name: &str) -> Result<(Self, u32, u32), Box<dyn Error>> {
        socket.set_read_timeout(Some(REPLY_TIMEOUT))?;
        let mut server = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let reply: protocol::AuthReply = server.call(Command::Auth(protocol::AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        }))?;
        server.version = server.version.min(reply.version);

        let name = CString::new(name).unwrap_or_default();
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, &name);
        props.set(protocol::Prop::MediaName, &name);
        props.set(protocol::Prop::MediaRole, c"game");
        server.call::<protocol::SetClientNameReply>(Command::SetClientName(props.clone()))?;

        let format = protocol::SampleFormat::Float32Le;
        let stream = protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: SAMPLE_RATE },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: (BUFFER * SAMPLE_BYTES) as u32,
                minimum_request_length: (BLOCK * SAMPLE_BYTES) as u32,
                ..BufferAttr::default()
            },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            props,
            ..Default::default()
        };
        let reply: protocol::CreatePlaybackStreamReply =
            server.call(Command::CreatePlaybackStream(stream))?;
        server.socket.get_ref().set_read_timeout(None)?;
        Ok((server, reply.channel, reply.requested_bytes))
    }

    fn call<R: CommandReply>(&mut self, command: Command) -> Result<R, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Answers the server's requests for samples until the speaker is dropped.
    fn feed(&mut self, shared: &Shared, channel: u32, first: u32) -> Result<(), Box<dyn Error>> {
        let (mut mixer, mut block, mut bytes) = (Mixer::new(), [SILENCE; BLOCK], Vec::new());
        let mut wanted = first as usize;
        while shared.is_open() {
            if wanted >= SAMPLE_BYTES {
                let block = &mut block[..(wanted / SAMPLE_BYTES).min(BLOCK)];
                shared.mix(&mut mixer, block);
                bytes.clear();
                bytes.extend(block.as_flattened().iter().flat_map(|x| x.to_le_bytes()));
                protocol::write_memblock(self.socket.get_mut(), channel, &bytes, 0)?;
                wanted -= bytes.len();
                continue;
            }
            // Read whole, so that a message which the library does not know can be passed over.
            let header = protocol::read_descriptor(&mut self.socket)?;
            bytes.clear();
            (&mut self.socket)
                .take(header.length.into())
                .read_to_end(&mut bytes)
                .map_err(ProtocolError::Io)?;
            match Command::read_tag_prefixed(&mut bytes.as_slice(), self.version) {
                Ok((_, Command::Request(request))) => wanted += request.length as usize,
                Ok((_, Command::PlaybackStreamKilled(_))) => {
                    return Err("the device has gone".into());
                }
                _ => {}
            }
        }
        Ok(())
    }
}
