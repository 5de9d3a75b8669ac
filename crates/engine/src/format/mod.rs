//! File formats, over `Read` and `Write`. Nothing here opens a file.

pub(crate) mod recording;
