//! The format of recordings, over `Read` and `Write`. Nothing here opens a file.

pub(crate) mod recording;
