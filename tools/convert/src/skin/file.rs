//! A skin as it is written. docs/skins.md describes each key.

use crate::cast::C64Mode;
use crate::sound::Wave;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

pub type Text = Spanned<String>;
pub type Table<T> = BTreeMap<Text, T>;

/// The whole file, or its table for one machine.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub colors: Colors,
    pub palette: Table<Text>,
    pub objects: Table<Drawing>,
    pub title: Option<Spanned<Drawing>>,
    pub font: Option<Spanned<Font>>,
    pub texts: Table<Text>,
    pub pages: Pages,
    pub codes: Table<Text>,
    pub sounds: Table<Effect>,
    pub music: Music,
    pub c64: Option<Spanned<Box<File>>>,
    pub mega65: Option<Spanned<Box<File>>>,
    // These four are the C64's alone.
    pub mode: Option<Spanned<C64Mode>>,
    pub tile: Option<Spanned<usize>>,
    pub sheet: Option<Text>,
    #[serde(alias = "recolour")]
    pub recolor: Table<Text>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colors {
    pub background: Option<Text>,
    pub text: Option<Text>,
    pub accent: Option<Text>,
    pub paper: Option<Text>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawing {
    pub art: Option<Text>,
    pub png: Option<Text>,
    pub like: Option<Text>,
    pub small: Option<Text>,
    pub hero: Option<bool>,
    pub scale: Option<Spanned<usize>>,
    pub screen: Option<Text>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Font {
    pub png: Option<Text>,
    pub charset: Option<Text>,
    #[serde(default)]
    pub lowercase: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pages {
    pub instructions: Option<Text>,
    pub credits: Option<Text>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub envelope: Option<Spanned<[u8; 4]>>,
    pub notes: Vec<Spanned<Note>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub frequency: f64,
    #[serde(default)]
    pub slide: f64,
    #[serde(default)]
    pub wave: Wave,
    pub frames: u8,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Music {
    pub frames: Option<u8>,
    pub voices: Option<Vec<Voice>>,
    pub sid: Option<Text>,
    pub title: Option<Spanned<u16>>,
    pub levels: Option<Spanned<u16>>,
    pub ending: Option<Spanned<u16>>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    #[serde(default)]
    pub wave: Wave,
    pub envelope: Option<Spanned<[u8; 4]>>,
    pub notes: Text,
}
