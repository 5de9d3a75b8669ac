//! A long file, decoded as it plays.

use std::sync::Arc;

use super::{Decoder, Encoded, guarded};
use crate::sound::Stream;
use crate::{SILENCE, Sample};

/// A seek lands this many samples early, since a packet's samples depend on the packets before it.
const PREROLL: u64 = 16_384;
/// The samples that are kept behind the one that is playing. A voice goes back a little after a pause.
const KEPT: usize = 4096;

/// A window of decoded samples that moves along a file. In a loop, indices go on past the end.
pub(super) struct FileStream {
    file: Encoded,
    length: u64,
    is_looping: bool,
    /// It has given all the samples before the window's end. `None` if it has to seek there.
    decoder: Option<Decoder>,
    window: Vec<Sample>,
    /// The index of the window's first sample, plus 1, so that the silence before the start has one.
    first: u64,
    packet: Vec<Sample>,
    has_failed: bool,
    error: Option<String>,
}

impl Stream for FileStream {
    fn around(&mut self, index: u64) -> [Sample; 4] {
        loop {
            let offset = index.checked_sub(self.first).and_then(|it| usize::try_from(it).ok());
            match offset.and_then(|offset| self.window.get(offset..)?.first_chunk()) {
                Some(&four) => return four,
                None => self.move_toward(index),
            }
        }
    }

    fn take_error(&mut self) -> Option<String> {
        self.error.take()
    }
}

impl FileStream {
    pub(super) fn new(file: Encoded, length: u64, is_looping: bool) -> Self {
        Self {
            file,
            length,
            is_looping,
            decoder: None,
            window: vec![SILENCE],
            first: 0,
            packet: Vec::new(),
            has_failed: false,
            error: None,
        }
    }

    fn move_toward(&mut self, index: u64) {
        if !(self.first..=self.first + self.window.len() as u64 + PREROLL).contains(&index) {
            self.decoder = None;
            self.window.clear();
            self.window.extend((index == 0).then_some(SILENCE));
            self.first = index;
        }
        let old = self.window.len().saturating_sub(KEPT);
        self.window.drain(..old);
        self.first += old as u64;

        let next = self.first + self.window.len() as u64 - 1;
        let is_over = self.has_failed || (next >= self.length && !self.is_looping);
        if is_over {
            self.window.extend([SILENCE; 256]);
        } else if let Err(cause) = guarded(|| self.decode_from(next % self.length)) {
            self.has_failed = true;
            self.error = Some(cause);
        }
    }

    /// Decodes a packet, and adds what it has from this sample of the file on.
    fn decode_from(&mut self, next: u64) -> Result<(), String> {
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            None => {
                let decoder = self.decoder.insert(Decoder::open(Arc::clone(&self.file.bytes))?);
                if next > PREROLL {
                    decoder.seek(self.file.origin.saturating_add_unsigned(next - PREROLL))?;
                }
                decoder
            }
        };
        let packet = decoder.next_packet()?.ok_or_else(|| super::damaged("it ends early"))?;
        let end = decoder.extent(&packet).1.saturating_sub(self.file.origin).max(0).unsigned_abs();
        let wanted = end.min(self.length).saturating_sub(next) as usize;
        self.packet.clear();
        // The first packets after a seek may refer to ones that were not read.
        decoder
            .decode(&packet, &mut self.packet)
            .or_else(|it| if wanted == 0 { Ok(()) } else { Err(it) })?;
        let missing = wanted.saturating_sub(self.packet.len());
        self.window.extend(std::iter::repeat_n(SILENCE, missing));
        self.window.extend(&self.packet[self.packet.len() + missing - wanted..]);
        if end >= self.length {
            self.decoder = None;
        }
        Ok(())
    }
}
