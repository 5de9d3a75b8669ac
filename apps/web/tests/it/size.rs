//! The size of the download.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::site;

/// The site's games are built together, so this one carries the sound and the pads of the others. On
/// its own it is smaller.
#[test]
#[ignore = "needs the wasm target"]
fn the_platformer_is_under_a_megabyte_gzipped() {
    site::url();
    let gzipped = |name| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        let path = format!("{}/platformer/{name}", site::FOLDER);
        encoder.write_all(&fs::read(path).unwrap()).unwrap();
        encoder.finish().unwrap().len()
    };
    let bytes: usize = ["index.html", "game.js", "game_bg.wasm"].map(gzipped).iter().sum();
    assert!(bytes < 1_000_000, "{bytes} bytes");
}
