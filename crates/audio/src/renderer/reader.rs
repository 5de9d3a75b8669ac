//! A voice's way to its sound's samples.

use std::sync::Arc;

use crate::sound::{Clip, Data, Stream};
use crate::{Error, SILENCE, Sample, Sound};

pub(super) struct Reader {
    clip: Arc<Clip>,
    is_looping: bool,
    /// Where the lap that was last read begins, which saves a division for each sample.
    lap: u64,
    stream: Option<Box<dyn Stream>>,
}

impl Reader {
    pub(super) fn new(sound: &Sound) -> Self {
        Self { clip: Arc::clone(&sound.clip), is_looping: sound.is_looping, lap: 0, stream: None }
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
                if self.is_looping {
                    self.lap = index - index % length;
                }
                [0, 1, 2, 3].map(|ahead| match (index + ahead).checked_sub(1) {
                    Some(index) if self.is_looping || index < length => {
                        samples[(index % length) as usize]
                    }
                    _ => SILENCE,
                })
            }
            Data::Streamed(open) => {
                self.stream.get_or_insert_with(|| open(self.is_looping)).around(index)
            }
        }
    }

    pub(super) fn take_error(&mut self) -> Option<Error> {
        Some(Error::sound(&self.clip.name, self.stream.as_mut()?.take_error()?))
    }
}
