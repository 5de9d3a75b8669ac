//! Sound files, by symphonia. Only this module knows it.

mod load;
mod stream;

use std::io::{Cursor, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::well_known::{FORMAT_ID_MP3, FORMAT_ID_OGG, FORMAT_ID_WAVE};
use symphonia::core::formats::{FormatId, FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

use crate::{Sample, Sound};

const JOINED: &str = "it is several files joined together: save it as one";

/// A file that has been checked.
#[derive(Clone)]
struct Encoded {
    bytes: Arc<[u8]>,
    /// The timestamp of its first sample.
    origin: i64,
}

/// Reads a file a packet at a time. An error is the cause, in words.
struct Decoder {
    packets: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track_id: u32,
    format: FormatId,
    rate: u32,
    /// The count of samples, if the file states one.
    stated_length: Option<u64>,
    interleaved: Vec<f32>,
}

impl Decoder {
    fn open(bytes: Arc<[u8]>) -> Result<Self, String> {
        const UNKNOWN: &str = "this is not a WAV, Ogg Vorbis, FLAC or MP3 file";
        let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let packets =
            probe.probe(&Default::default(), source, Default::default(), Default::default());
        let unknown = |error| format!("{UNKNOWN}, or is a damaged one ({error})");
        let packets = packets.map_err(unknown)?;
        let track = packets.default_track(TrackType::Audio).ok_or(UNKNOWN)?.clone();
        let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
            return Err(UNKNOWN.to_owned());
        };
        if let Some(count @ 3..) = codec.channels.as_ref().map(|channels| channels.count()) {
            return Err(format!("it has {count} channels: save it as mono or stereo"));
        }
        let rate = codec.sample_rate.ok_or("it does not give its sample rate")?;
        let format = packets.format_info().format;
        let stated_length = track.num_frames.filter(|&length| match format {
            // With no tag from its encoder, the length is a guess.
            FORMAT_ID_MP3 => track.delay.is_some(),
            // A program that writes to a pipe cannot know the length, and states a huge one.
            FORMAT_ID_WAVE => length < Sound::MAX_FILE_BYTES as u64 / 2,
            _ => true,
        });
        // Ogg gives the length in its last page.
        if format == FORMAT_ID_OGG && stated_length.is_none() {
            return Err(damaged("its end is missing"));
        }
        let options = AudioDecoderOptions::default()
            .gapless(format != FORMAT_ID_MP3 || stated_length.is_some());
        let codec = symphonia::default::get_codecs().make_audio_decoder(codec, &options);
        let codec = codec.map_err(unknown)?;
        Ok(Self {
            packets,
            codec,
            track_id: track.id,
            format,
            rate,
            stated_length,
            interleaved: Vec::new(),
        })
    }

    /// `None` at the end of the file.
    fn next_packet(&mut self) -> Result<Option<Packet>, String> {
        loop {
            return match self.packets.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track_id => continue,
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                Err(Error::ResetRequired) => Err(JOINED.to_owned()),
                other => other.map_err(damaged),
            };
        }
    }

    /// Appends the packet's samples to `out`.
    fn decode(&mut self, packet: &Packet, out: &mut Vec<Sample>) -> Result<(), String> {
        let decoded = self.codec.decode(packet).map_err(damaged)?;
        decoded.copy_to_vec_interleaved(&mut self.interleaved);
        if !self.interleaved.iter().all(|x| x.is_finite()) {
            return Err(damaged("a sample is not a finite number"));
        }
        let samples = self.interleaved.chunks_exact(decoded.num_planes().max(1));
        out.extend(samples.map(|sample| [sample[0], sample[sample.len() - 1]]));
        Ok(())
    }

    /// Goes from the start to a packet that begins near this timestamp.
    fn seek(&mut self, timestamp: i64) -> Result<(), String> {
        // After a seek in these, symphonia 0.6.1 gives wrong timestamps.
        if [CODEC_ID_ADPCM_MS, CODEC_ID_ADPCM_IMA_WAV].contains(&self.codec.codec_params().codec) {
            while self.next_packet()?.is_some_and(|packet| self.extent(&packet).1 < timestamp) {}
            return Ok(());
        }
        let to = SeekTo::Timestamp { ts: Timestamp::new(timestamp), track_id: self.track_id };
        self.packets.seek(SeekMode::Accurate, to).map_err(damaged)?;
        self.codec.reset();
        Ok(())
    }

    /// The timestamps of a packet's first sample and of the one after its last, without any padding.
    fn extent(&self, packet: &Packet) -> (i64, i64) {
        let start = packet.pts.get().saturating_add_unsigned(packet.trim_start.get());
        if self.format != FORMAT_ID_MP3 {
            return (start, start.saturating_add_unsigned(packet.dur.get()));
        }
        // symphonia 0.6.1 leaves the padding in an MP3 packet's duration, so the rate decides it here.
        let end = packet.pts.get().saturating_add(if self.rate < 32_000 { 576 } else { 1152 });
        let last = self.stated_length.and_then(|it| i64::try_from(it).ok()).unwrap_or(i64::MAX);
        (start.min(last), end.min(last))
    }
}

/// symphonia's arithmetic overflows on some damaged files, which panics in a debug build.
fn guarded<T>(read: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err(damaged("it cannot be decoded")))
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the file is damaged: {cause}")
}
