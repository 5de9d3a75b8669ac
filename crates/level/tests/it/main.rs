//! Maps through the public API.

mod layers;
mod objects;
mod refusals;

use evenstep_level::{Error, Map};

/// Four columns and two rows of tiles, in a folder of their own.
const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="rock" tilewidth="8" tileheight="8" margin="1" spacing="2" tilecount="8" columns="4">
 <image source="../art/rock.png" width="40" height="20"/>
 <tile id="1" type="coin">
  <properties><property name="worth" type="int" value="1"/><property name="shiny" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="1" y="2" width="6" height="5"/></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="250"/></animation>
 </tile>
 <wangsets><wangset name="ground" type="corner" tile="-1"/></wangsets>
</tileset>"#;

const TEMPLATE: &str = r#"<template>
 <tileset firstgid="1" source="../sets/rock.tsx"/>
 <object name="prize" type="gem" gid="2" width="16" height="16">
  <properties><property name="worth" type="int" value="50"/></properties>
 </object>
</template>"#;

const ROCK: &str = r#"<tileset firstgid="1" source="sets/rock.tsx"/>"#;

/// As much of a PNG as is read.
fn png(width: u32, height: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"[..], &width.to_be_bytes(), &height.to_be_bytes()].concat()
}

/// A map of 2x2 cells, with this in it.
fn tmx(content: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">{content}</map>"#
    )
}

fn layer(attributes: &str, data: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="2"><data {attributes}>{data}</data></layer>"#)
}

fn csv(data: &str) -> String {
    layer(r#"encoding="csv""#, data)
}

fn base64(bytes: &[u8], compression: &str) -> String {
    use base64::Engine;
    use flate2::read::{GzEncoder, ZlibEncoder};
    use std::io::Read;

    let (mut packed, level) = (Vec::new(), flate2::Compression::fast());
    let length = match compression {
        "zlib" => ZlibEncoder::new(bytes, level).read_to_end(&mut packed),
        "gzip" => GzEncoder::new(bytes, level).read_to_end(&mut packed),
        _ => Read::read_to_end(&mut &*bytes, &mut packed),
    };
    let text = base64::engine::general_purpose::STANDARD.encode(&packed[..length.unwrap()]);
    layer(&format!(r#"encoding="base64" compression="{compression}""#), &format!("\n  {text}\n"))
}

/// Reads a map beside the usual files. Those in `files` come first.
fn read_with(map: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Result<Map, Error> {
    let image = png(40, 20);
    let usual = [
        ("map.tmx", map.as_ref()),
        ("sets/rock.tsx", TILESET.as_bytes()),
        ("art/rock.png", &image),
        ("things/prize.tx", TEMPLATE.as_bytes()),
    ];
    Map::from_bytes("map.tmx", &[files, &usual].concat())
}

fn read(content: &str) -> Map {
    read_with(tmx(content), &[]).unwrap()
}
