//! Looking at a game: its board, its course, its texts, pictures and sounds.

use crate::types::BytecellStatus::{self, *};
use crate::types::{
    BYTECELL_FLICK, BYTECELL_WHOLE, BYTECELL_ZOOM, BytecellCell, BytecellEntry, BytecellGame,
    BytecellView,
};
use crate::{give, status};
use bytecell::{Cartridge, Cue, Entry, Options, Screen, Sprite};
use core::ffi::{CStr, c_char};

/// Gives what `look` finds in a game.
unsafe fn read<T>(
    game: *const BytecellGame,
    result: *mut T,
    look: impl FnOnce(&BytecellGame, Cartridge<'static>) -> Option<T>,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    status(|| unsafe {
        let game = game
            .as_ref()
            .filter(|_| !result.is_null())
            .ok_or(BYTECELL_NULL_POINTER)?;
        give(
            result,
            look(game, game.0.rules().cartridge()).ok_or(BYTECELL_OUT_OF_RANGE)?,
        )
    })
}

/// Describes an entry, counting from 0. Past the last, it gives `BYTECELL_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_entry(
    game: *const BytecellGame,
    index: u16,
    entry: *mut BytecellEntry,
) -> BytecellStatus {
    let describe = |entry| match entry {
        Entry::Level { width, height } => BytecellEntry {
            width,
            height,
            text: 0,
        },
        Entry::Message(text) => BytecellEntry {
            width: 0,
            height: 0,
            text,
        },
    };
    // SAFETY: the crate's contract.
    unsafe {
        read(game, entry, |_, cartridge| {
            cartridge.entry(index).map(describe)
        })
    }
}

/// Says whether a cell holds an object. Objects count from 0, in the order they are drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_holds(
    game: *const BytecellGame,
    x: u8,
    y: u8,
    object: u16,
    holds: *mut bool,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    unsafe {
        read(game, holds, |game, cartridge| {
            let board = game.0.board();
            Some(
                cartridge
                    .objects()
                    .nth(object.into())?
                    .is_in(board, board.cell(x, y)?),
            )
        })
    }
}

/// Finds an object by its name in lower case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_find_object(
    game: *const BytecellGame,
    name: *const c_char,
    object: *mut u16,
) -> BytecellStatus {
    if name.is_null() {
        return BYTECELL_NULL_POINTER;
    }
    // SAFETY: the crate's contract.
    unsafe {
        let name = CStr::from_ptr(name).to_bytes();
        read(game, object, |_, cartridge| {
            let mut numbers = (0..=u16::MAX).take(cartridge.objects().count());
            numbers.find(|&number| cartridge.name(number) == name)
        })
    }
}

/// Gives an object's name in lower case, as UTF-8 with no terminator. Past the last object, it
/// gives `BYTECELL_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_object_name(
    game: *const BytecellGame,
    object: u16,
    name: *mut *const c_char,
    length: *mut usize,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    status(|| unsafe {
        let game = game.as_ref().filter(|_| !name.is_null());
        let cartridge = game.ok_or(BYTECELL_NULL_POINTER)?.0.rules().cartridge();
        cartridge
            .objects()
            .nth(object.into())
            .ok_or(BYTECELL_OUT_OF_RANGE)?;
        let found = cartridge.name(object);
        give(length, found.len())?;
        give(name, found.as_ptr().cast())
    })
}

/// Finds the cell that a camera follows: the first with a player, column by column. With none,
/// it gives `BYTECELL_OUT_OF_RANGE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_find_player(
    game: *const BytecellGame,
    cell: *mut BytecellCell,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    unsafe {
        read(game, cell, |game, cartridge| {
            let board = game.0.board();
            let holds_one = |&cell: &_| cartridge.player_objects().any(|it| it.is_in(board, cell));
            let (x, y) = board.position(board.cells().find(holds_one)?);
            Some(BytecellCell { x, y })
        })
    }
}

/// Says how the game is shown, paced and controlled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_view(
    game: *const BytecellGame,
    view: *mut BytecellView,
) -> BytecellStatus {
    let describe = |_: &_, cartridge: Cartridge<'_>| {
        let view = cartridge.view();
        let colour = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
        let (screen, width, height) = match view.screen {
            Screen::Whole => (BYTECELL_WHOLE, 0, 0),
            Screen::Flick { width, height } => (BYTECELL_FLICK, width, height),
            Screen::Zoom { width, height } => (BYTECELL_ZOOM, width, height),
        };
        Some(BytecellView {
            background: colour(view.background),
            foreground: colour(view.foreground),
            key_repeat_interval: view.key_repeat_interval,
            again_interval: view.again_interval,
            realtime_interval: view.realtime_interval,
            screen,
            width,
            height,
            options: cartridge.options().difference(Options::RUN_ON_START).bits(),
        })
    };
    // SAFETY: the crate's contract.
    unsafe { read(game, view, describe) }
}

/// Gives an object's 25 pixels, row by row, as 0xAARRGGBB. A transparent pixel is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_sprite(
    game: *const BytecellGame,
    object: u16,
    pixels: *mut u32,
) -> BytecellStatus {
    let picture = |sprite: Sprite| -> [u32; 25] {
        core::array::from_fn(|index| {
            let colour = sprite.pixel(index as u8 % Sprite::SIZE, index as u8 / Sprite::SIZE);
            colour.map_or(0, |[red, green, blue]| {
                u32::from_be_bytes([0xff, red, green, blue])
            })
        })
    };
    // SAFETY: the crate's contract.
    unsafe {
        read(game, pixels.cast(), |_, cartridge| {
            cartridge.sprite(object).map(picture)
        })
    }
}

/// Gives a text as UTF-8 with no terminator: 0 is the title, 1 the author, and the rest messages.
/// One that does not exist is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_text(
    game: *const BytecellGame,
    number: u16,
    text: *mut *const c_char,
    length: *mut usize,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    status(|| unsafe {
        let found = game
            .as_ref()
            .ok_or(BYTECELL_NULL_POINTER)?
            .0
            .rules()
            .cartridge()
            .text(number);
        give(length, found.len())?;
        give(text, found.as_ptr().cast())
    })
}

/// Gives the PuzzleScript seed of a cue's sound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_sound(
    game: *const BytecellGame,
    cue: u8,
    seed: *mut u64,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    unsafe { read(game, seed, |_, cartridge| cartridge.sound(Cue(cue))) }
}

/// Copies the restart point that the rules have set. `length` is given even if `size` is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_checkpoint(
    game: *const BytecellGame,
    buffer: *mut u8,
    size: usize,
    length: *mut usize,
) -> BytecellStatus {
    // SAFETY: the crate's contract; no byte is written past `size`.
    status(|| unsafe {
        let game = game
            .as_ref()
            .filter(|_| !buffer.is_null())
            .ok_or(BYTECELL_NULL_POINTER)?;
        let mut count = 0;
        for byte in game.0.checkpoint().ok_or(BYTECELL_OUT_OF_RANGE)? {
            if count < size {
                buffer.add(count).write(byte);
            }
            count += 1;
        }
        give(length, count)?;
        if count <= size {
            Ok(())
        } else {
            Err(BYTECELL_TOO_SMALL)
        }
    })
}
