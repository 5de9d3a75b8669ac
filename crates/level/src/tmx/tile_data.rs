//! Checks that a tile layer's data has one number for each cell.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::attributes::Element;
use crate::Error;
use crate::error::fail;

/// A gid in base64 data is a `u32`.
const GID_BYTES: u64 = 4;

/// Returns the text of `data` in the form that `tiled` expects.
pub(super) fn check(text: &str, data: &Element, layer: &Element) -> Result<String, Error> {
    let (columns, rows) = (layer.count("width"), layer.count("height"));
    let cells = u64::from(columns) * u64::from(rows);
    let (text, found) = match (data.get("encoding"), data.get("compression")) {
        (Some("csv"), None) => {
            let text = text.trim().trim_end_matches(',');
            if let Some(field) = text.split(',').find(|field| field.trim().parse::<u32>().is_err())
            {
                let start: String = field.trim().chars().take(40).collect();
                fail!("{start:?} is not the number of a tile");
            }
            (text.into(), text.split(',').count() as u64)
        }
        (Some("base64"), compression) => {
            let text: String = text.split_whitespace().collect();
            // One gid too many shows that there are too many, however far the data would inflate.
            let bytes = count_bytes(&text, compression, (cells + 1) * GID_BYTES)?;
            if bytes % GID_BYTES != 0 {
                fail!("its data ends within a tile");
            }
            (text, bytes / GID_BYTES)
        }
        _ => {
            fail!("its tile layer format is not supported: choose CSV or Base64 in Map Properties")
        }
    };
    if found > cells {
        fail!("its data has more than the {cells} tiles of {columns}x{rows}");
    }
    if found < cells {
        fail!("its data has only {found} of the {cells} tiles of {columns}x{rows}");
    }
    Ok(text)
}

fn count_bytes(base64: &str, compression: Option<&str>, limit: u64) -> Result<u64, Error> {
    let damaged =
        |error: &dyn std::error::Error| Error::new(format_args!("its data is damaged: {error}"));
    let bytes = STANDARD.decode(base64).map_err(|error| damaged(&error))?;
    let reader: &mut dyn Read = match compression {
        None => &mut &bytes[..],
        Some("zlib") => &mut ZlibDecoder::new(&bytes[..]),
        Some("gzip") => &mut GzDecoder::new(&bytes[..]),
        Some(other) => {
            fail!("{other} compression is not supported: choose zlib or CSV in Map Properties")
        }
    };
    io::copy(&mut reader.take(limit), &mut io::sink()).map_err(|error| damaged(&error))
}
