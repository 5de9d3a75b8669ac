/// Why a sound could not be read, played or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A sound's file or its samples are not usable.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    Sound {
        /// The sound's name, or its file's path.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// There is no sound device, or it has gone.
    #[error("there is no sound: {cause}")]
    #[non_exhaustive]
    Device {
        /// What the system said.
        cause: String,
    },
}

impl Error {
    pub(crate) fn sound(name: &str, cause: impl ToString) -> Self {
        Self::Sound { name: name.to_owned(), cause: cause.to_string() }
    }
}
