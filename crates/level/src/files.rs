//! The files of a map: on disk, or in the program.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

use glam::{UVec2, uvec2};

use crate::Error;
use crate::error::{fail, list};

/// The most bytes in one file.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Embeds files of a folder in the program, for [`Map::from_bytes`](crate::Map::from_bytes). The
/// folder is relative to the source file, as for `include_bytes!`.
///
/// ```
/// let files = evenstep_level::include_files!("..", ["Cargo.toml", "src/lib.rs"]);
/// assert_eq!(files[1].0, "src/lib.rs");
/// ```
#[macro_export]
macro_rules! include_files {
    ($folder:literal, [$($name:literal),* $(,)?]) => {
        &[$(($name, ::core::include_bytes!(::core::concat!($folder, "/", $name)) as &[u8])),*]
    };
}

/// An image that a map uses. It is not decoded.
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct ImageFile {
    /// Its path, such as `art/tiles.png`. Images with the same name are the same image.
    pub name: String,
    /// The contents of the file.
    pub bytes: Arc<[u8]>,
    /// The red, green and blue of pixels that are to be left out.
    pub transparent_color: Option<[u8; 3]>,
}

impl ImageFile {
    /// An image with no transparent colour.
    pub fn new(name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), transparent_color: None }
    }

    /// The size in its header, if it is a PNG.
    pub(crate) fn png_size(&self) -> Option<UVec2> {
        let header = self.bytes.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR")?;
        let ([width, height, ..], _) = header.as_chunks() else { return None };
        Some(uvec2(u32::from_be_bytes(*width), u32::from_be_bytes(*height)))
    }
}

impl fmt::Debug for ImageFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ImageFile({:?}, {} bytes)", self.name, self.bytes.len())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Files<'a> {
    Folder(&'a Path),
    Embedded(&'a [(&'a str, &'a [u8])]),
}

impl Files<'_> {
    /// Reads the file of a [normalised](normalize) name.
    pub(crate) fn read(self, name: &str) -> Result<Arc<[u8]>, Error> {
        match self {
            Self::Folder(folder) => {
                let path = folder.join(name);
                let metadata = fs::metadata(&path).map_err(Error::new)?;
                // Reading a pipe or a device might never end.
                if !metadata.is_file() {
                    fail!("it is not a regular file");
                }
                check_length(metadata.len())?;
                Ok(fs::read(path).map_err(Error::new)?.into())
            }
            Self::Embedded(files) => {
                let Some((_, bytes)) = files.iter().find(|file| normalize(file.0) == name) else {
                    let given = list(files.iter().map(|file| file.0));
                    fail!("it is not among the files given, which are {given}");
                };
                check_length(bytes.len() as u64)?;
                Ok((*bytes).into())
            }
        }
    }

    /// What to call a file in a message.
    pub(crate) fn describe(self, name: &str) -> String {
        match self {
            Self::Folder(folder) => folder.join(name).display().to_string(),
            Self::Embedded(_) => name.into(),
        }
    }
}

fn check_length(length: u64) -> Result<(), Error> {
    if length > MAX_FILE_BYTES {
        fail!("it has {length} bytes, and the limit is {} MB", MAX_FILE_BYTES >> 20);
    }
    Ok(())
}

/// One spelling of a path: with `/`, and with `..` only at its start. As in Tiled, links are not
/// looked at.
pub(crate) fn normalize(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}
