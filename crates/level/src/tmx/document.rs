//! Checks a map, a tileset or a template, and writes it in a form that `tiled` reads correctly.

use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::Event;

use super::attributes::Element;
use super::{MAX_ELEMENTS, MAX_TILESETS, tile_data};
use crate::error::fail;
use crate::{Cells, Error};

/// How deep elements may nest, since `tiled` recurses for each.
const MAX_DEPTH: usize = 32;

/// The most layers and groups in a map.
const MAX_LAYERS: u32 = 1000;

/// Comes before a map's own tilesets, and has no tiles. It gets each gid that is below them all,
/// which `tiled` would turn into an empty cell.
const FIRST_TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#;

/// What only the editor uses.
const IGNORED: [&str; 5] =
    ["editorsettings", "wangsets", "terraintypes", "transformations", "grid"];

/// Returns the new text, and the number of its elements.
pub(super) fn check(bytes: &[u8], is_map: bool) -> Result<(String, usize), Error> {
    let Ok(text) = str::from_utf8(bytes) else {
        fail!("it is not XML in UTF-8, as Tiled writes it")
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    match text.trim_start().chars().next() {
        Some('<') => {}
        Some('{') => fail!("JSON is not supported: save it from Tiled as XML (.tmx, .tsx or .tx)"),
        Some(_) => fail!("it is not XML"),
        None => fail!("it is empty"),
    }
    let mut reader = Reader::from_str(&text);
    reader.expand_empty_elements(true);
    let mut document = Document { is_map, ..Document::default() };
    document.read(&mut reader).map_err(|error| {
        let before = text.bytes().take(reader.buffer_position());
        error.at(format_args!("line {}", 1 + before.filter(|&byte| byte == b'\n').count()))
    })?;
    Ok((document.output, document.elements))
}

fn malformed(error: quick_xml::Error) -> Error {
    Error::new(format_args!("the XML is malformed: {error}"))
}

#[derive(Default)]
struct Document {
    is_map: bool,
    output: String,
    /// The elements that have started and not ended.
    open: Vec<Element>,
    /// The innermost one's text so far.
    text: String,
    elements: usize,
    layers: u32,
    cells: u64,
    tilesets: usize,
    last_first_gid: u32,
}

impl Document {
    fn read(&mut self, reader: &mut Reader<&[u8]>) -> Result<(), Error> {
        loop {
            match reader.read_event().map_err(malformed)? {
                Event::Start(start) => {
                    let element = Element::new(&start)?;
                    if !self.open.is_empty() && IGNORED.contains(&&*element.name) {
                        reader.read_to_end(start.name()).map_err(malformed)?;
                    } else {
                        self.start(element)?;
                    }
                }
                Event::End(_) => self.end()?,
                Event::Text(text) => self.text.push_str(&text.unescape().map_err(malformed)?),
                Event::CData(text) => self.text.push_str(&String::from_utf8_lossy(&text)),
                Event::Eof => {
                    return match self.open.last() {
                        Some(element) => fail!("the file is cut off within <{}>", element.name),
                        None if self.output.is_empty() => fail!("the file has no elements"),
                        None => Ok(()),
                    };
                }
                _ => {}
            }
        }
    }

    fn start(&mut self, mut element: Element) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH {
            fail!("elements are nested over {MAX_DEPTH} deep");
        }
        self.elements += 1;
        if self.elements > MAX_ELEMENTS {
            fail!("the file has over {MAX_ELEMENTS} elements");
        }
        self.check_place(&element)?;
        modernize(&mut element);
        element.check_values()?;
        refuse_unsupported(&element)?;
        match &*element.name {
            "map" => {
                element.require(&["orientation", "width", "height", "tilewidth", "tileheight"])?
            }
            "tileset" => self.start_tileset(&mut element)?,
            "layer" => self.count_cells(&element)?,
            "tile" => element.require(&["id"])?,
            "frame" => element.require(&["tileid", "duration"])?,
            "tileoffset" => element.require(&["x", "y"])?,
            "polyline" | "polygon" => element.require(&["points"])?,
            "property" => element.require(&["name"])?,
            _ => {}
        }
        element.write_start(&mut self.output);
        if element.name == "map" {
            self.output.push_str(FIRST_TILESET);
        }
        self.text.clear();
        self.open.push(element);
        Ok(())
    }

    fn check_place(&mut self, element: &Element) -> Result<(), Error> {
        let name = &*element.name;
        let Some(parent) = self.open.last().map(|parent| &*parent.name) else {
            if !self.output.is_empty() {
                fail!("<{name}> comes after the end of the document");
            }
            return match (self.is_map, name) {
                (true, "map") | (false, "tileset" | "template") => Ok(()),
                (true, _) => fail!("it holds a <{name}>, and not a <map>"),
                (false, _) => fail!("it holds a <{name}>, and not a <tileset> or a <template>"),
            };
        };
        let is_in_tileset = || self.open.iter().any(|element| element.name == "tileset");
        match (parent, name) {
            // So no file can lead back to itself.
            (_, "object")
                if element.get("template").is_some() && (!self.is_map || is_in_tileset()) =>
            {
                fail!("a template within a template or a tileset is not supported")
            }
            _ if self.open.last().is_some_and(Element::is_tileset_reference) => {
                fail!("a <tileset> with a `source` must not hold a <{name}>")
            }
            ("data", "tile") => {
                fail!("the tile layer format XML is not supported: choose CSV in Map Properties")
            }
            ("data", _) => fail!("<data> must not hold a <{name}>"),
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                self.layers += 1;
                if self.layers > MAX_LAYERS {
                    fail!("the map has over {MAX_LAYERS} layers");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn count_cells(&mut self, layer: &Element) -> Result<(), Error> {
        layer.require(&["width", "height"])?;
        let cells = u64::from(layer.count("width")) * u64::from(layer.count("height"));
        self.cells += cells;
        if self.cells > Cells::MAX_CELLS {
            fail!("the tile layers have over {} cells in all", Cells::MAX_CELLS);
        }
        Ok(())
    }

    fn start_tileset(&mut self, tileset: &mut Element) -> Result<(), Error> {
        if !self.open.is_empty() {
            tileset.require(&["firstgid"])?;
            let first_gid = tileset.count("firstgid");
            if first_gid <= self.last_first_gid || (!self.is_map && first_gid != 1) {
                fail!("`firstgid` must start at 1 and grow with each tileset, but is {first_gid}");
            }
            self.last_first_gid = first_gid;
            self.tilesets += 1;
            if self.tilesets > MAX_TILESETS {
                fail!("the map has over {MAX_TILESETS} tilesets");
            }
            if tileset.is_tileset_reference() {
                tileset.attributes.retain(|key, _| key == "source" || key == "firstgid");
                return Ok(());
            }
        }
        if tileset.is_tileset_reference() {
            fail!("a tileset's own file must not refer to another");
        }
        // `tiled` would allocate this many. The image's size tells how many there are.
        tileset.set("tilecount", "0");
        tileset.set_default("columns", "0");
        tileset.require(&["tilewidth", "tileheight"])
    }

    fn end(&mut self) -> Result<(), Error> {
        let Some(element) = self.open.pop() else { fail!("an element ends that never started") };
        match (&*element.name, self.open.last_mut()) {
            ("data", Some(layer)) if layer.name == "layer" => {
                // The mark also keeps a second <data> from escaping the count of cells.
                if layer.attributes.insert("has data".into(), String::new()).is_some() {
                    fail!("a <layer> has more than one <data>");
                }
                let place = format!("layer {:?}", layer.get("name").unwrap_or(""));
                let data = tile_data::check(&self.text, &element, layer);
                self.output.push_str(&data.map_err(|error| error.at(place))?);
            }
            ("layer", _) if element.get("has data").is_none() => fail!("a <layer> has no <data>"),
            ("property" | "item" | "text", _) => self.output.push_str(&escape(&self.text)),
            _ => {}
        }
        self.text.clear();
        element.write_end(&mut self.output);
        Ok(())
    }
}

/// Rewrites what some version of Tiled writes, and `tiled` refuses or misreads.
fn modernize(element: &mut Element) {
    for (key, value) in &mut element.attributes {
        if key == "source" || key == "template" {
            *value = value.replace('\\', "/");
        } else if key == "points" {
            *value = value.split_whitespace().collect::<Vec<_>>().join(" ");
        }
    }
    match &*element.name {
        "map" => element.set_default("version", "1.0"),
        // Before Tiled 0.15, these were its offset.
        "imagelayer" => {
            for (old, new) in [("x", "offsetx"), ("y", "offsety")] {
                if let Some(value) = element.attributes.remove(old) {
                    element.set_default(new, &value);
                }
            }
        }
        "image" => {
            element.set_default("width", "0");
            element.set_default("height", "0");
        }
        "data" if element.get("compression") == Some("") => {
            drop(element.attributes.remove("compression"))
        }
        // Tiled 1.9's name for it, which would lose to a template's.
        "object" => {
            if let Some(class) = element.attributes.remove("class") {
                element.set_default("type", &class);
            }
        }
        "property" | "item"
            if (element.get("type"), element.get("value")) == (Some("color"), Some("")) =>
        {
            element.set("value", "#00000000");
        }
        _ => {}
    }
}

fn refuse_unsupported(element: &Element) -> Result<(), Error> {
    let other_than = |key, usual| element.get(key).filter(|&value| value != usual);
    if let Some(orientation) = other_than("orientation", "orthogonal") {
        fail!("{orientation} maps are not supported, only orthogonal ones");
    }
    if other_than("infinite", "0").is_some() {
        fail!("infinite maps are not supported: turn off Infinite in Map Properties");
    }
    if let Some(mode) = other_than("mode", "normal") {
        fail!("the blend mode {mode} is not supported: choose Normal");
    }
    if other_than("tilerendersize", "tile").is_some() {
        fail!(
            "tiles that are scaled to the grid are not supported: set Tile Render Size to Tile Size"
        );
    }
    if other_than("fillmode", "stretch").is_some() {
        fail!("only the fill mode Stretch is supported");
    }
    if element.name == "layer" && other_than("x", "0").or(other_than("y", "0")).is_some() {
        fail!("a tile layer's `x` and `y` are not supported: use its offset");
    }
    if element.name == "image" && element.get("source").is_none() {
        fail!("an image within the file is not supported: <image> needs a `source`");
    }
    if element.name == "frame"
        && element.get("duration").is_some()
        && element.count("duration") == 0
    {
        fail!("a frame of 0 ms, which stops its animation, is not supported");
    }
    Ok(())
}
