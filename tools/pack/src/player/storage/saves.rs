//! The routines and the memory with which a game saves.

use super::progress;
use super::routines::{Name, Routines, name};
use crate::error::Error;
use crate::player::image::Image;
use crate::program::{EAPI_BYTES, FIRST_SAVE_BANK, File, PIECE_BYTES, SLOT_TRACKS, room_on_disk};
use bytecell::program::register;
use bytecell::{Layout, trace};
use bytecell_formats::Contents;
use bytecell_formats::mega65::BACKGROUND;
use std::mem::offset_of;

const HEADER_BYTES: usize = 32;
/// The codes and the shape, with which a body begins.
const BOOKMARK_BYTES: usize = 12;
const VERSION: u32 = 2;
const EAPI: &str = "flash driver";
const RED: u8 = 2;
const FRAMES_A_SECOND: u16 = 50;
/// The board is this far above the player's origin.
const BIAS: i32 = 0x80;
/// In a `Game`, `has_checkpoint` is this far past `events`.
const FLAG_AFTER_EVENTS: u32 = 2;

/// What a game saves through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    /// The C64's KERNAL, and a 1541.
    Kernal,
    EasyFlash,
    /// The MEGA65's floppy controller.
    Floppy,
}

/// What a game saves.
#[derive(Clone, Copy, Debug)]
pub struct Saves {
    pub device: Device,
    pub game: u32,
    pub shape: u32,
    pub first_code: [u8; 4],
    pub levels: usize,
    /// The line of the shell's words that says that saving failed.
    pub notice: usize,
    /// The board's layout and the longest checkpoint, if those are saved too.
    pub checkpoints: Option<(Layout, usize)>,
}

fn record_bytes(checkpoint: usize) -> usize {
    HEADER_BYTES + (BOOKMARK_BYTES + checkpoint).next_multiple_of(HEADER_BYTES)
}

impl Saves {
    pub fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.map_or(0, |(_, bytes)| bytes)
    }

    pub fn place(&self, image: &mut Image, routines: &mut Routines) -> Result<(), Error> {
        routines.include(include_str!("record.s"));
        routines.include(include_str!("keeper.s"));
        routines.begin_with("recall");
        routines.begin_with("find_levels");
        let record = match self.device {
            Device::Kernal => self.place_on_disk(image, routines)?,
            Device::EasyFlash => self.place_in_flash(image, routines)?,
            Device::Floppy => self.place_on_floppy(image, routines)?,
        };
        routines.give("record", record);
        routines.give("most_body", BOOKMARK_BYTES + self.checkpoint_bytes());
        routines.table("blank", &self.blank());

        let seek = image.hooked(">>::seek::<");
        routines.give("progress", progress::address(image, seek));
        routines.give("last_level", self.levels - 1);
        let contents = image.address("BYTECELL_CONTENTS") as usize;
        routines.give("codes", contents + offset_of!(Contents, codes));
        routines.hook("seek", seek, "on_seek");
        let start_level = image.hooked(">>::start_level::<");
        routines.hook("start_level", start_level, "on_start_level");
        routines.give("notice", self.notice);
        routines.give("add_word", image.hooked(">>::add_word"));
        let (caller, callee) = (">>::show_level::<", ">>::add_level_name");
        let (caller, callee) = (image.hooked_range(caller), image.hooked(callee));
        routines.hook_within(caller, "add_level_name", callee, "on_level_name");
        if let Some((layout, _)) = self.checkpoints {
            add_checkpoints(&layout, self.device, image, routines);
        }
        Ok(())
    }

    fn place_on_disk(&self, image: &mut Image, routines: &mut Routines) -> Result<u32, Error> {
        routines.include(include_str!("disk_saves.s"));
        routines.include(include_str!("slots.s"));
        routines.use_kernal(image)?;
        let size = record_bytes(self.checkpoint_bytes());
        let names = self.file_names().map(|name| routines.file(name) as u8);
        routines.table("slot_names", &names);
        routines.give("slots", if self.checkpoints.is_some() { 4 } else { 2 });
        let mark = routines.file(self.mark());
        routines.give("mark_name", mark);
        image.take_within("save", size, 1, &[Routines::BELOW_IO])
    }

    fn place_in_flash(&self, image: &mut Image, routines: &mut Routines) -> Result<u32, Error> {
        routines.include(include_str!("flash_saves.s"));
        routines.include(include_str!("restore.s"));
        let eapi = image.take_within(EAPI, EAPI_BYTES, 0x100, &Routines::ALWAYS_RAM)?;
        routines.give("eapi", eapi);
        routines.give("first_bank", FIRST_SAVE_BANK);
        routines.give("frames", image.address("commodore_frames"));
        image.take("save", record_bytes(self.checkpoint_bytes()))
    }

    fn place_on_floppy(&self, image: &mut Image, routines: &mut Routines) -> Result<u32, Error> {
        routines.include(include_str!("floppy_saves.s"));
        routines.include(include_str!("slots.s"));
        routines.give("slots", SLOT_TRACKS.len());
        routines.give("pieces", self.pieces());
        routines.table("first_tracks", &SLOT_TRACKS);
        image.take_within(
            "save",
            self.pieces() * PIECE_BYTES,
            1,
            &[Routines::BELOW_IO],
        )
    }

    /// How many blocks of the MEGA65's disk a record takes.
    pub fn pieces(&self) -> usize {
        record_bytes(self.checkpoint_bytes()).div_ceil(PIECE_BYTES)
    }

    /// The start of a record for a game that has not been played.
    fn blank(&self) -> Vec<u8> {
        let header = [BOOKMARK_BYTES as u32, VERSION, self.game, 0, 0, 0, 0].map(u32::to_le_bytes);
        let bookmark = [self.first_code, self.first_code, self.shape.to_le_bytes()];
        [b"BCSV", header.as_flattened(), bookmark.as_flattened()].concat()
    }

    /// Two for saves without a checkpoint, and two for those with one.
    pub fn file_names(&self) -> [Name; 4] {
        let [without, with] =
            [0, self.checkpoint_bytes()].map(|it| record_bytes(it) / HEADER_BYTES);
        [(without, 'A'), (without, 'B'), (with, 'C'), (with, 'D')]
            .map(|(size, letter)| name(self.game, &format!("{size:03X}{letter}")))
    }

    fn mark(&self) -> Name {
        name(self.game, "DISK")
    }

    /// The file by which a game knows its own disk.
    pub fn mark_file(&self) -> File {
        (self.mark().into(), b"\0\x08BC".into())
    }

    /// For four files, and a fifth while one is replaced.
    pub fn room_on_disk(&self) -> usize {
        let file = |checkpoint| room_on_disk(2 + record_bytes(checkpoint));
        2 * file(0) + 3 * file(self.checkpoint_bytes())
    }
}

fn add_checkpoints(layout: &Layout, device: Device, image: &Image, routines: &mut Routines) {
    routines.include(include_str!("checkpoints.s"));
    // A disk stops the game for seconds, so it waits for a longer pause and comes less often.
    let (patience, rest) = match device {
        Device::Kernal => (5 * FRAMES_A_SECOND, 60 * FRAMES_A_SECOND),
        _ => (FRAMES_A_SECOND / 2, 10 * FRAMES_A_SECOND),
    };
    // The MEGA65 never sets its border again, so it keeps its colour.
    let alarm = if device == Device::Floppy {
        BACKGROUND
    } else {
        RED
    };
    routines.give("red", alarm);
    routines.give("patience", patience);
    routines.give("rest", rest);
    routines.give("keys_down", image.address("known_bits"));

    let [_, _, planes, cell_bytes, checkpoint, ..] = layout.encode().map(i32::from);
    // Each column has a cell of frame on top.
    routines.give("first_cell", BIAS + cell_bytes + checkpoint);
    let game = image.address("BYTECELL_GAME") as usize;
    routines.give("column_bytes", game + register::COLUMN);
    routines.give("cell_bytes", cell_bytes);
    routines.give("planes", planes);
    routines.give("origin", image.address("BYTECELL_ORIGIN"));
    let flag = image.game_end() - trace::FROM_GAMES_END[1] as u32 + FLAG_AFTER_EVENTS;
    routines.give("game_has_checkpoint", flag);
    routines.give("entry_at", image.hooked("rules::entry_at"));
    for (name, function, routine) in [
        ("set_checkpoint", ">>::set_checkpoint", "on_checkpoint"),
        (
            "load_restart_point",
            ">>::load_restart_point",
            "on_restart_point",
        ),
        ("show_title", ">>::show_title::<", "on_title"),
        ("wait_for_frame", "Clock>::wait_for_frame", "on_frame"),
    ] {
        routines.hook(name, image.hooked(function), routine);
    }
}

/// Where a game copies the EasyFlash's driver to, if it saves there.
pub fn eapi(image: &Image) -> Option<u16> {
    let part = image.parts.iter().find(|it| it.0 == EAPI);
    part.map(|(_, range)| range.start as u16)
}
