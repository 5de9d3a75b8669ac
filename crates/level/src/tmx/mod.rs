//! Tiled's XML formats, through the crate `tiled`.
//!
//! That crate trusts its input. It indexes past short data, inflates and allocates as much as a file
//! says, and recurses without a limit. So it only sees documents that `document` has checked and
//! written anew, and `convert` checks what comes out.

mod attributes;
mod convert;
mod document;
mod tile_data;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use crate::error::fail;
use crate::files::{Files, normalize};
use crate::{Error, Map};

/// The most bytes of XML in all. A template counts once for each object, as each gets a copy.
const MAX_XML_BYTES: usize = 128 << 20;

/// The most XML elements, counted in the same way. One takes far more memory than its text.
const MAX_ELEMENTS: usize = 500_000;

/// The most in a map, since `tiled` searches them all for each cell.
const MAX_TILESETS: usize = 256;

pub(crate) fn read(name: &str, files: Files<'_>) -> Result<Map, Error> {
    let name = normalize(name);
    let reader = Documents { files, checked: BTreeMap::new(), bytes: 0, elements: 0 };
    let mut loader = tiled::Loader::with_cache_and_reader(Tilesets::default(), reader);
    let map = loader.load_tmx_map(&name).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => Error::new(err),
        error => Error::new(error).at(files.describe(&name)),
    })?;
    convert::map(&map, files).map_err(|error| error.at(files.describe(&name)))
}

fn name_of(path: &Path) -> String {
    normalize(&path.to_string_lossy())
}

/// Gives `tiled` each file once it is checked.
struct Documents<'a> {
    files: Files<'a>,
    /// Each file so far, and the number of its elements.
    checked: BTreeMap<String, (Arc<[u8]>, usize)>,
    bytes: usize,
    elements: usize,
}

impl Documents<'_> {
    fn get(&mut self, name: &str) -> Result<Arc<[u8]>, Error> {
        if !self.checked.contains_key(name) {
            let is_first = self.checked.is_empty();
            let (text, elements) = document::check(&self.files.read(name)?, is_first)?;
            self.checked.insert(name.into(), (text.into_bytes().into(), elements));
        }
        let (document, elements) = &self.checked[name];
        self.bytes += document.len();
        self.elements += elements;
        if self.bytes > MAX_XML_BYTES || self.elements > MAX_ELEMENTS {
            fail!(
                "the map has over {} MB or {MAX_ELEMENTS} elements of XML, counting a template once \
                 for each object",
                MAX_XML_BYTES >> 20
            );
        }
        Ok(Arc::clone(document))
    }
}

impl tiled::ResourceReader for Documents<'_> {
    type Resource = Cursor<Arc<[u8]>>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Error> {
        let name = name_of(path);
        self.get(&name).map(Cursor::new).map_err(|error| error.at(self.files.describe(&name)))
    }
}

/// Keeps one of each tileset, however its path is spelled. It keeps no template, so that each use
/// of one counts towards [`MAX_XML_BYTES`].
#[derive(Default)]
struct Tilesets(BTreeMap<String, Arc<tiled::Tileset>>);

impl tiled::ResourceCache for Tilesets {
    fn get_tileset(&self, path: impl AsRef<Path>) -> Option<Arc<tiled::Tileset>> {
        self.0.get(&name_of(path.as_ref())).cloned()
    }

    fn insert_tileset(&mut self, path: impl AsRef<Path>, tileset: Arc<tiled::Tileset>) {
        self.0.insert(name_of(path.as_ref()), tileset);
    }

    fn get_template(&self, _: impl AsRef<Path>) -> Option<Arc<tiled::Template>> {
        None
    }

    fn insert_template(&mut self, _: impl AsRef<Path>, _: Arc<tiled::Template>) {}
}
