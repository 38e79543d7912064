//! A game and the prebuilt player, as a ROM for the Game Boy Advance.

use crate::picosystem::Usage;
use bytecell::Input;
use bytecell::shell::{Code, MAX_PLANES};
use bytecell_compiler::Compiled;
use bytecell_convert::shot::Studio;
use bytecell_convert::{Picture, Skin, gba};
use bytecell_formats::gba::MAX_CHECKPOINT;
use bytecell_players::GBA;
use bytecell_puzzlescript::model::Game;
use std::ops::Range;

const LEAST_UNDO_BYTES: u32 = 8 * 1024;
const TITLE: Range<usize> = 0xa0..0xac;
/// It makes the header's bytes from the title on, and 0x19, add up to zero.
const CHECK_BYTE: usize = 0xbd;

/// A game for the Game Boy Advance.
#[derive(Debug)]
pub struct GbaRom {
    /// The file. Its header has no logo, since that is Nintendo's.
    pub bytes: Vec<u8>,
    /// How full the machine's memories will be.
    pub usage: [Usage; 2],
    /// What works, but not as well as it could.
    pub warnings: Vec<String>,
    studio: Studio,
}

impl GbaRom {
    /// Builds a game, which was compiled to `compiled`. `name` stands in for a missing title.
    /// It takes what the skin gives the MEGA65, which has as many colours.
    pub fn new(game: &Game, compiled: &Compiled, skin: &Skin, name: &str) -> Result<Self, Usage> {
        let address = |name: &str| GBA.symbol(name).expect("the memory map sets it").address;
        let layout = compiled.layout();
        let planes = compiled.objects().iter().map(|it| it.field.plane).max();
        Usage::within(
            "a cell",
            u32::from(planes.unwrap_or(0)) + 1,
            MAX_PLANES as u32,
        )?;
        let ram = Usage::within(
            "RAM",
            layout.bytes().saturating_add(LEAST_UNDO_BYTES),
            address("__memory_end") - address("__memory_start"),
        )?;
        let mut dressed = gba::dress(game, compiled, &skin.mega65, name);
        let mut bytes = GBA.bytes().to_vec();
        bytes.resize((address("__game_start") - GBA.load_address()) as usize, 0);
        bytes.extend(dressed.bytes);
        let limit = address("__game_end") - GBA.load_address();
        let rom = Usage::within("ROM", bytes.len() as u32, limit)?;

        let title = dressed.title.to_ascii_uppercase();
        let letters = title
            .bytes()
            .filter(|&it| it.is_ascii_alphanumeric() || it == b' ');
        for (place, letter) in bytes[TITLE].iter_mut().zip(letters) {
            *place = letter;
        }
        let header = bytes[TITLE.start..CHECK_BYTE].iter();
        bytes[CHECK_BYTE] = header
            .fold(0x19u8, |sum, &it| sum.wrapping_add(it))
            .wrapping_neg();
        if layout.checkpoint_bytes() > MAX_CHECKPOINT {
            dressed.warnings.push(format!(
                "a checkpoint takes up to {} bytes and a save holds {MAX_CHECKPOINT}, so only the level is saved",
                layout.checkpoint_bytes()
            ));
        }
        Ok(Self {
            bytes,
            usage: [rom, ram],
            warnings: dressed.warnings,
            studio: dressed.studio,
        })
    }

    /// Each level's code.
    pub fn codes(&self) -> &[Code] {
        self.studio.codes.as_chunks().0
    }

    /// The screen in a level, counted from 0, after some inputs.
    pub fn shot(&self, level: u16, inputs: &[Input]) -> Option<Picture> {
        self.studio.shot(level, inputs)
    }
}
