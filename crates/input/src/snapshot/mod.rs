//! An [`Input`] as bytes. Recordings hold these, so the meaning of a tag never changes; new kinds
//! of input get new tags. `docs/formats.md` gives the layout.

mod read;
mod write;

use crate::{Error, Input};

/// The kinds of section, in the order in which they are written.
mod tag {
    pub(super) const KEYS: u8 = 1;
    pub(super) const BUTTONS: u8 = 2;
    pub(super) const MOUSE: u8 = 3;
    pub(super) const WHEEL: u8 = 4;
    pub(super) const TEXT: u8 = 5;
    pub(super) const TOUCHES: u8 = 6;
    pub(super) const POINTER: u8 = 7;
    pub(super) const PADS: u8 = 8;
    pub(super) const ACTIONS: u8 = 9;
    pub(super) const MESSAGES: u8 = 10;
}

impl Input {
    /// Appends a snapshot of the whole view to `out`: nothing for an idle view, and 6 bytes for
    /// one with a key down. It does not mark its own end, so store its length beside it.
    ///
    /// ```
    /// use evenstep_input::{Event, Input, Key};
    ///
    /// let mut input = Input::default();
    /// input.apply(&Event::KeyDown(Key::Space));
    /// let mut bytes = Vec::new();
    /// input.encode(&mut bytes);
    /// assert_eq!(Input::decode(&bytes), Ok(input));
    /// ```
    pub fn encode(&self, out: &mut Vec<u8>) {
        write::input(self, out);
    }

    /// Reads a snapshot from any version of [`encode`](Self::encode). It allocates only for
    /// messages. Keys and kinds of input that this version does not know are skipped.
    ///
    /// # Errors
    /// If the bytes break the format. There is no checksum: a file should add its own.
    pub fn decode(bytes: &[u8]) -> Result<Input, Error> {
        read::input(bytes).map_err(|cause| Error::Snapshot { cause })
    }
}
