/// Why a script, a snapshot or a key's name could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A line of a script is wrong.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Script {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A script is over [`Script::MAX_BYTES`](crate::Script::MAX_BYTES).
    #[error("the script has {bytes} bytes, and the limit is {}", crate::Script::MAX_BYTES)]
    #[non_exhaustive]
    TooLarge {
        /// The script's size.
        bytes: usize,
    },
    /// A file holds something other than text, such as a NUL.
    #[error("this is not a text file, or is a damaged one: save it as plain UTF-8 or UTF-16 text")]
    NotText,
    /// No key has this name.
    #[error("unknown key {}; did you mean `{nearest}`?", crate::suggest::quoted(.name))]
    #[non_exhaustive]
    UnknownKey {
        /// The name that was given.
        name: String,
        /// The key whose name is most like it.
        nearest: crate::Key,
    },
    /// The bytes are not what [`Input::encode`](crate::Input::encode) writes.
    #[error("damaged input snapshot: {cause}")]
    #[non_exhaustive]
    Snapshot {
        /// The rule that they break.
        cause: &'static str,
    },
}
