//! One XML element, and the values that its attributes may have.

use std::collections::BTreeMap;
use std::fmt::Write;

use quick_xml::escape::escape;
use quick_xml::events::BytesStart;

use crate::Error;
use crate::error::fail;

/// Tiled writes fewer than 20 on an element.
const MAX_ATTRIBUTES: usize = 64;

/// The longest name, class or path. These are copied, so they must not multiply a file's size.
const MAX_NAME_BYTES: usize = 1024;

/// The largest coordinate or size. Sums of many still fit an `i32`, and products an `f32`.
const MAX_NUMBER: f32 = 16_777_216.0;

pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: BTreeMap<String, String>,
}

impl Element {
    pub(super) fn new(start: &BytesStart<'_>) -> Result<Self, Error> {
        let name = plain_name(start.local_name().as_ref())?;
        let mut attributes = BTreeMap::new();
        for (index, attribute) in start.attributes().enumerate() {
            let malformed = |error| Error::new(format_args!("<{name}> is malformed: {error}"));
            let attribute = attribute.map_err(|error| malformed(error.into()))?;
            if index == MAX_ATTRIBUTES {
                fail!("<{name}> has over {MAX_ATTRIBUTES} attributes");
            }
            // One with a prefix is another program's.
            if attribute.key.prefix().is_none() {
                let value = attribute.unescape_value().map_err(malformed)?;
                attributes.insert(plain_name(attribute.key.as_ref())?, value.into_owned());
            }
        }
        Ok(Self { name, attributes })
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.get(key).map(String::as_str)
    }

    /// An attribute that is known to be a whole number, or else 0.
    pub(super) fn count(&self, key: &str) -> u32 {
        self.get(key).and_then(|value| value.parse().ok()).unwrap_or(0)
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<String>) {
        self.attributes.insert(key.into(), value.into());
    }

    pub(super) fn set_default(&mut self, key: &str, value: &str) {
        self.attributes.entry(key.into()).or_insert_with(|| value.into());
    }

    pub(super) fn require(&self, keys: &[&str]) -> Result<(), Error> {
        match keys.iter().find(|key| self.get(key).is_none()) {
            Some(key) => fail!("<{}> lacks the attribute `{key}`", self.name),
            None => Ok(()),
        }
    }

    pub(super) fn check_values(&self) -> Result<(), Error> {
        for (key, value) in &self.attributes {
            if let Some(rule) = broken_rule(self, key, value) {
                let start: String = value.chars().take(40).collect();
                let name = self.get("name").filter(|_| key != "name");
                let name = name.map(|name| format!(" name={name:?}")).unwrap_or_default();
                fail!("`{key}` of <{}{name}> must be {rule}, but is {start:?}", self.name);
            }
        }
        Ok(())
    }

    pub(super) fn write_start(&self, output: &mut String) {
        output.push('<');
        output.push_str(&self.name);
        for (key, value) in &self.attributes {
            let _ = write!(output, " {key}=\"{}\"", escape(value));
        }
        output.push_str(if self.is_tileset_reference() { "/>" } else { ">" });
    }

    pub(super) fn write_end(&self, output: &mut String) {
        if !self.is_tileset_reference() {
            output.extend(["</", &self.name, ">"]);
        }
    }

    /// This must have no end tag or children. `tiled` would take its end for the map's.
    pub(super) fn is_tileset_reference(&self) -> bool {
        self.name == "tileset" && self.get("source").is_some()
    }
}

/// A name that reads back the same when it is written.
fn plain_name(name: &[u8]) -> Result<String, Error> {
    let name = String::from_utf8_lossy(name);
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c)) {
        fail!(
            "the XML is malformed: {:?} is not a name",
            name.chars().take(40).collect::<String>()
        );
    }
    Ok(name.into())
}

/// What a value must be, if it is not.
fn broken_rule(element: &Element, key: &str, value: &str) -> Option<&'static str> {
    let is_number = |text: &str| text.parse().is_ok_and(|number: f32| number.abs() <= MAX_NUMBER);
    let is_count = || value.parse::<u32>().is_ok() && is_number(value);
    let is_color = || value.parse::<tiled::Color>().is_ok();
    let is_point =
        |point: &str| point.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y));
    const COLOR: &str = "a colour such as #ff8000";
    const WHOLE: &str = "a whole number that fits 32 bits";

    let (is_valid, rule) = match (&*element.name, key) {
        (_, "name" | "type" | "class" | "source" | "template") => {
            (value.len() <= MAX_NAME_BYTES, "at most 1024 bytes long")
        }
        ("property" | "item", "value") => match element.get("type")? {
            "bool" => (value.parse::<bool>().is_ok(), "true or false"),
            "int" => (value.parse::<i32>().is_ok(), WHOLE),
            "object" => (value.parse::<u32>().is_ok(), WHOLE),
            "float" => (value.parse().is_ok_and(f32::is_finite), "a number"),
            "color" => (is_color(), COLOR),
            _ => return None,
        },
        ("tileoffset", "x" | "y") => {
            (value.parse::<i32>().is_ok() && is_number(value), "a whole number within ±2^24")
        }
        ("object", "x" | "y" | "width" | "height" | "rotation")
        | (_, "offsetx" | "offsety" | "parallaxx" | "parallaxy")
        | (_, "parallaxoriginx" | "parallaxoriginy") => (is_number(value), "a number within ±2^24"),
        ("map" | "layer" | "image" | "tile", "width" | "height")
        | ("tile", "x" | "y")
        | (_, "tilewidth" | "tileheight" | "margin" | "spacing" | "columns") => {
            (is_count(), "a whole number from 0 to 2^24")
        }
        (_, "id" | "gid" | "firstgid" | "tileid" | "duration") => {
            (value.parse::<u32>().is_ok(), WHOLE)
        }
        (_, "opacity") => {
            (value.parse().is_ok_and(|x: f32| (0.0..=1.0).contains(&x)), "from 0 to 1")
        }
        (_, "visible" | "repeatx" | "repeaty" | "infinite") => {
            (matches!(value, "0" | "1"), "0 or 1")
        }
        (_, "backgroundcolor" | "tintcolor" | "trans" | "color") => (is_color(), COLOR),
        (_, "points") => (value.split(' ').all(is_point), "pairs of numbers such as \"0,0 8,-4\""),
        _ => return None,
    };
    (!is_valid).then_some(rule)
}
