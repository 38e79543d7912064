//! What the page asks for.

use bytecell::Input;
use bytecell_pipeline as pipeline;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    /// Turns a game's file into text for the editor.
    Decode { name: String },
    /// Takes a game. The files are its text, its skin, which may be empty, and the assets.
    Read(Work),
    /// Makes a file of the game.
    Build { format: Format },
    /// Times a press on the C64.
    Time,
    /// Pictures a level.
    Shoot { level: u16 },
    /// Joins the pictures so far.
    Sheet,
    /// Makes the game ready to play. Nothing but playing can follow.
    Load,
    /// Starts playing afresh, at a bookmark or at the title.
    GoTo { bookmark: Option<Bookmark> },
    /// Takes keys that went down or came up, and plays some frames.
    Run {
        strokes: Vec<(u8, bool)>,
        frames: u8,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Work {
    pub name: String,
    pub asset_names: Vec<String>,
    pub despite_errors: bool,
    #[serde(with = "Machine")]
    pub machine: pipeline::Target,
}

#[derive(Deserialize)]
#[serde(remote = "pipeline::Target", rename_all = "lowercase")]
enum Machine {
    C64,
    Mega65,
    Gba,
    Picosystem,
}

#[derive(Deserialize)]
pub struct Format(#[serde(with = "FormatName")] pub pipeline::Format);

/// As the command's `--format` and extensions have them.
#[derive(Deserialize)]
#[serde(remote = "pipeline::Format", rename_all = "lowercase")]
enum FormatName {
    Prg,
    D64,
    D81,
    Crt,
    #[serde(rename = "crt16")]
    PlainCrt,
    Gba,
    Uf2,
}

/// The hash is text, since JavaScript's numbers are too short for it.
#[derive(Deserialize, Serialize)]
pub struct Bookmark {
    level: u16,
    map: Option<String>,
    moves: String,
}

impl From<bytecell_preview::Bookmark> for Bookmark {
    fn from(bookmark: bytecell_preview::Bookmark) -> Self {
        let letters = bookmark.moves.iter().map(|it| char::from(it.letter()));
        Self {
            level: bookmark.level,
            map: bookmark.map.map(|hash| hash.to_string()),
            moves: letters.collect(),
        }
    }
}

impl From<Bookmark> for bytecell_preview::Bookmark {
    fn from(Bookmark { level, map, moves }: Bookmark) -> Self {
        Self {
            level,
            map: map.and_then(|hash| hash.parse().ok()),
            moves: moves.bytes().filter_map(Input::from_letter).collect(),
        }
    }
}
