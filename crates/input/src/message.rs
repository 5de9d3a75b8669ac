use crate::{Input, varint};

impl Input {
    /// Adds one of a program's own events, such as a network packet or a MIDI note. It stays until
    /// the edges are cleared. There is no limit here: whoever takes messages in should set one.
    ///
    /// ```
    /// use evenstep_input::Input;
    ///
    /// let mut input = Input::default();
    /// input.push_message(b"note 60");
    /// assert!(input.messages().eq([b"note 60"]));
    /// input.clear_edges();
    /// assert_eq!(input.messages().count(), 0);
    /// ```
    pub fn push_message(&mut self, message: &[u8]) {
        varint::write(&mut self.messages, message.len() as u64);
        self.messages.extend_from_slice(message);
    }

    /// The messages since the edges were cleared, oldest first.
    pub fn messages(&self) -> impl Iterator<Item = &[u8]> {
        let mut rest = self.messages.as_slice();
        std::iter::from_fn(move || varint::read_prefixed(&mut rest).ok())
    }
}
