/// Why a script, a snapshot, a name, a binding or a dead zone was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A line of a script, or of saved bindings, is wrong.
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
    /// No button of a pad has this name.
    #[error("unknown pad button {}; did you mean `{nearest}`?", crate::suggest::quoted(.name))]
    #[non_exhaustive]
    UnknownPadButton {
        /// The name that was given.
        name: String,
        /// The button whose name is most like it.
        nearest: crate::PadButton,
    },
    /// A dead zone is out of range.
    #[error("the dead zone is {size}, and must be from 0 to 0.5")]
    #[non_exhaustive]
    DeadZone {
        /// The size that was given, as text.
        size: String,
    },
    /// An action or a binding breaks a rule of [`Bindings`](crate::Bindings).
    #[error("{cause}")]
    #[non_exhaustive]
    Bindings {
        /// What was given, and the rule.
        cause: String,
    },
}
