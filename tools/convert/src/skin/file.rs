//! A skin as it is written. docs/skins.md describes each key.

use crate::sound::Wave;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

pub type Text = Spanned<String>;
pub type Table<T> = BTreeMap<Text, T>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct File {
    pub colors: Colors,
    pub palette: Table<Text>,
    pub objects: Table<Drawing>,
    pub title: Option<Spanned<Drawing>>,
    pub texts: Table<Text>,
    pub codes: Table<Text>,
    pub sounds: Table<Effect>,
    pub music: Option<Music>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colors {
    pub background: Option<Text>,
    pub text: Option<Text>,
    pub accent: Option<Text>,
    pub paper: Option<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawing {
    pub art: Option<Text>,
    pub png: Option<Text>,
    pub like: Option<Text>,
    pub small: Option<Text>,
    pub hero: Option<bool>,
    pub scale: Option<Spanned<usize>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect {
    pub envelope: Option<Spanned<[u8; 4]>>,
    pub notes: Vec<Spanned<Note>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub frequency: f64,
    #[serde(default)]
    pub slide: f64,
    #[serde(default)]
    pub wave: Wave,
    pub frames: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Music {
    pub frames: u8,
    pub voices: Vec<Voice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    #[serde(default)]
    pub wave: Wave,
    pub envelope: Option<Spanned<[u8; 4]>>,
    pub notes: Text,
}
