//! A voice's way to its sound's samples.

use std::sync::Arc;

#[cfg(feature = "files")]
use crate::decoder::Stream;
use crate::sound::{Clip, Data};
use crate::{Error, SILENCE, Sample, Sound};

pub(super) struct Reader {
    clip: Arc<Clip>,
    is_looped: bool,
    /// Where the lap that was last read begins, which saves a division for each sample.
    lap: u64,
    #[cfg(feature = "files")]
    stream: Option<Box<Stream>>,
}

impl Reader {
    pub(super) fn new(sound: &Sound) -> Self {
        Self {
            clip: Arc::clone(&sound.clip),
            is_looped: sound.is_looped,
            lap: 0,
            #[cfg(feature = "files")]
            stream: None,
        }
    }

    /// The sample before `index`, that one, and the next two. In a loop, indices go on past the end.
    #[inline]
    pub(super) fn around(&mut self, index: u64) -> [Sample; 4] {
        let length = self.clip.length;
        match &self.clip.data {
            Data::Samples(samples) => {
                let first = usize::try_from(index.wrapping_sub(self.lap).wrapping_sub(1)).ok();
                if let Some(&four) = first.and_then(|first| samples.get(first..)?.first_chunk()) {
                    return four;
                }
                if self.is_looped {
                    self.lap = index - index % length;
                }
                [0, 1, 2, 3].map(|ahead| match (index + ahead).checked_sub(1) {
                    Some(index) if self.is_looped || index < length => {
                        samples[(index % length) as usize]
                    }
                    _ => SILENCE,
                })
            }
            #[cfg(feature = "files")]
            Data::Encoded(file) => {
                let open = || Box::new(Stream::new(file.clone(), length, self.is_looped));
                self.stream.get_or_insert_with(open).around(index)
            }
        }
    }

    /// The damage that it has met, if any. A sound reports that once.
    pub(super) fn take_error(&mut self) -> Option<Error> {
        #[cfg(feature = "files")]
        if let Some(cause) = self.stream.as_mut().and_then(|stream| stream.error.take()) {
            return Some(Error::sound(&self.clip.name, cause));
        }
        None
    }
}
