//! Tiled's XML and its JSON, as one tree in the shape of the JSON.
//!
//! The `tiled` crate reads no JSON, takes a hexagon's rotation for part of its tile's number, and
//! refuses older files for attributes that no map here needs.

use crate::{Error, files};
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use serde_json::{Map, Value};
use std::path::Path;

/// As deep as `serde_json` goes.
const MAX_DEPTH: usize = 128;

/// Gives the bytes of a map or a tileset.
pub type Fetch<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, Error>;

/// The first character tells the form, since Tiled reads either under any name.
pub fn read(path: &Path, fetch: Fetch<'_>) -> Result<Value, Error> {
    let text = files::text(&fetch(path)?);
    let tree = match text.trim_start().chars().next() {
        Some('<') => from_xml(&text),
        Some('{') => serde_json::from_str(&text)
            .map_err(|error| Error::new(format!("its JSON cannot be read: {error}"))),
        Some(_) => Err(Error::new("it is neither Tiled's XML nor its JSON")),
        None => Err(Error::new("it is empty")),
    };
    tree.map_err(|error| error.of(path))
}

/// An attribute as text, whichever form the file had.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The same for a name or a keyword, in which case and surrounding spaces do not count.
pub fn word(value: &Value) -> String {
    text(value).trim().to_lowercase()
}

/// Scripts may write `2.0` for 2.
pub fn number(value: &Value) -> Option<u32> {
    let word = word(value);
    word.strip_suffix(".0").unwrap_or(&word).parse().ok()
}

pub fn flag(value: &Value) -> Option<bool> {
    match word(value).as_str() {
        "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// An element that is not closed yet.
struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

impl Element {
    fn new(start: &BytesStart) -> quick_xml::Result<Self> {
        let mut fields = Map::new();
        for attribute in start.attributes() {
            let attribute = attribute?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            fields.insert(key, attribute.unescape_value()?.into());
        }
        let name = String::from_utf8_lossy(start.name().as_ref()).into_owned();
        Ok(Self {
            name,
            fields,
            text: String::new(),
        })
    }

    fn push(&mut self, key: &str, item: Value) {
        match self.fields.get_mut(key) {
            Some(Value::Array(items)) => items.push(item),
            _ => drop(self.fields.insert(key.into(), vec![item].into())),
        }
    }

    fn adopt(
        &mut self,
        Self {
            name,
            mut fields,
            text,
        }: Self,
    ) {
        match (self.name.as_str(), name.as_str()) {
            (_, "layer" | "group" | "imagelayer" | "objectgroup") => {
                let kind = if name == "layer" { "tilelayer" } else { &name };
                fields.insert("type".into(), kind.into());
                self.push("layers", fields.into());
            }
            (_, "tileset") => self.push("tilesets", fields.into()),
            ("data", "tile") => self.push("data", fields.remove("gid").unwrap_or(0.into())),
            (_, "tile") => self.push("tiles", fields.into()),
            (_, "property") => self.push("properties", fields.into()),
            (_, "image") => self
                .fields
                .extend(fields.remove("source").map(|it| ("image".into(), it))),
            (_, "data") => {
                fields.entry("data").or_insert(text.into());
                self.fields.extend(fields);
            }
            (_, "properties") => self.fields.extend(fields),
            _ => {}
        }
    }
}

fn from_xml(text: &str) -> Result<Value, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut step = || {
        match reader.read_event().map_err(|error| error.to_string())? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err("it is nested too deeply".into());
            }
            Event::Start(start) => {
                open.push(Element::new(&start).map_err(|error| error.to_string())?)
            }
            Event::Text(text) => open
                .last_mut()
                .into_iter()
                .for_each(|it| it.text += &String::from_utf8_lossy(&text)),
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.adopt(child),
                (root, _) => return Ok(root.map(|root| root.fields.into())),
            },
            Event::Eof => return Err("it ends too soon".to_owned()),
            _ => {}
        }
        Ok(None)
    };
    let fault = loop {
        match step() {
            Ok(None) => {}
            Ok(Some(root)) => return Ok(root),
            Err(fault) => break fault,
        }
    };
    let read = text.bytes().take(reader.buffer_position() as usize);
    let line = 1 + read.filter(|&byte| byte == b'\n').count();
    Err(Error::at(
        &[line],
        format!("its XML cannot be read: {fault}"),
    ))
}
