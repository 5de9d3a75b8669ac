//! From a file's bytes to a sound.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use symphonia::core::formats::well_known::FORMAT_ID_WAVE;

use super::stream::FileStream;
use super::{Decoder, Encoded, JOINED, damaged, guarded};
use crate::sound::Data;
use crate::{Error, Sound};

/// A longer sound is streamed. Decoded, this much takes 4 MB.
const MAX_DECODED_SECONDS: u64 = 10;

impl Sound {
    /// The size of the largest file: 25 minutes of WAV, or hours of anything else.
    pub const MAX_FILE_BYTES: usize = 256 << 20;

    /// Reads a WAV, Ogg Vorbis, FLAC or MP3 file. See [`decode`](Self::decode).
    ///
    /// # Errors
    /// Also if the file cannot be read. The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (name, mut bytes) = (path.as_ref().to_string_lossy(), Vec::new());
        let read = File::open(&path)
            .and_then(|file| file.take(Self::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| Error::sound(&name, error))?;
        Self::decode(&name, &bytes)
    }

    /// Reads the contents of such a file, as from `include_bytes!`.
    ///
    /// Up to ten seconds are decoded at once. A longer sound is streamed: it stays compressed in memory,
    /// so that the mixer never waits for a disk, and is decoded as it plays. Its packets are checked here
    /// all the same.
    ///
    /// # Errors
    /// If the file is of another kind, damaged or cut off, has more than two channels, or is over
    /// [`MAX_FILE_BYTES`](Self::MAX_FILE_BYTES). The error begins with `name`.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let (rate, length, data) =
            guarded(|| read(bytes)).map_err(|cause| Error::sound(name, cause))?;
        Self::new(name, rate, length, data)
    }
}

/// The sample rate, the length and the data.
fn read(bytes: &[u8]) -> Result<(u32, u64, Data), String> {
    if bytes.len() > Sound::MAX_FILE_BYTES {
        return Err(format!("it is over {} MiB", Sound::MAX_FILE_BYTES >> 20));
    }
    let bytes: Arc<[u8]> = bytes.into();
    let mut decoder = Decoder::open(Arc::clone(&bytes))?;
    let (rate, (origin, length)) = (decoder.rate, measure(&mut decoder)?);
    if length > MAX_DECODED_SECONDS * u64::from(rate) {
        let file = Encoded { bytes, origin };
        let open =
            move |is_looping| Box::new(FileStream::new(file.clone(), length, is_looping)) as _;
        return Ok((rate, length, Data::Streamed(Box::new(open))));
    }
    let (mut decoder, mut samples) = (Decoder::open(bytes)?, Vec::new());
    while let Some(packet) = decoder.next_packet()? {
        decoder.decode(&packet, &mut samples)?;
    }
    Ok((rate, samples.len() as u64, Data::Samples(samples)))
}

/// Reads every packet, and returns the first timestamp and the count of samples. A packet whose checksum
/// is wrong is left out by the reader, and so shows as a gap.
fn measure(decoder: &mut Decoder) -> Result<(i64, u64), String> {
    let rate = f64::from(decoder.rate);
    let mut so_far: Option<(i64, i64)> = None;
    let mut last_packet = None;
    while let Some(packet) = decoder.next_packet()? {
        match (decoder.extent(&packet), &mut so_far) {
            // Padding is never so long.
            ((_, end), _) if packet.pts.get() > end.saturating_add(8192) => {
                return Err(JOINED.to_owned());
            }
            ((start, end), _) if start == end => {}
            (whole, None) => so_far = Some(whole),
            ((start, end), Some((_, last))) if start == *last => *last = end,
            (_, Some((origin, last))) => {
                let seconds = last.abs_diff(*origin) as f64 / rate;
                return Err(damaged(format_args!("a part is missing at {seconds:.2} s")));
            }
        }
        last_packet = Some(packet);
    }
    let (origin, mut end) = so_far.unwrap_or_default();
    // Where a WAV file ends early, its last packet has fewer samples than it says.
    if let Some(packet) = last_packet.filter(|_| decoder.format == FORMAT_ID_WAVE) {
        let mut samples = Vec::new();
        decoder.decode(&packet, &mut samples)?;
        end = decoder.extent(&packet).0.saturating_add(samples.len() as i64);
    }
    let length = end.abs_diff(origin);
    match decoder.stated_length.filter(|&stated| length < stated) {
        Some(stated) => {
            let [has, stated] = [length, stated].map(|count| count as f64 / rate);
            Err(damaged(format_args!("it has {has:.2} s of its {stated:.2}")))
        }
        None => Ok((origin, length)),
    }
}
