//! Opening a game and playing it.

use crate::types::BytecellStatus::{self, *};
use crate::types::{BytecellGame, BytecellTurn};
use crate::{bytes, give, status};
use bytecell::{Cartridge, Engine, Entry, Events, Game, Input, Rules};
use core::ffi::c_void;

/// The game itself comes first in its memory, wherever that lets it be aligned.
const HEAD: usize = size_of::<BytecellGame>() + align_of::<BytecellGame>() - 1;

/// Gives the least memory that a cartridge's game needs. All that is lent beyond it holds undo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_memory_needed(
    cartridge: *const u8,
    length: usize,
    needed: *mut usize,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    status(|| unsafe {
        let board = Cartridge::open(bytes(cartridge, length)?)?.layout().bytes();
        give(
            needed,
            usize::try_from(board)
                .unwrap_or(usize::MAX)
                .saturating_add(HEAD),
        )
    })
}

/// Checks a cartridge and makes a game in `memory`, which needs no alignment and no clearing. Both
/// must stay in place, untouched, while the game is in use. There is nothing to close.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_open(
    cartridge: *const u8,
    length: usize,
    memory: *mut c_void,
    size: usize,
    game: *mut *mut BytecellGame,
) -> BytecellStatus {
    // SAFETY: the crate's contract. The game and its board take parts of the memory that do not
    // overlap, and the board's is cleared before it is borrowed as bytes.
    status(|| unsafe {
        give(game, core::ptr::null_mut())?;
        if cartridge.is_null() || memory.is_null() {
            return Err(BYTECELL_NULL_POINTER);
        }
        let engine = Engine::new(Cartridge::open(bytes(cartridge, length)?)?);
        let rest = size.checked_sub(HEAD).ok_or(BYTECELL_TOO_SMALL)?;
        let board = memory.cast::<u8>().add(HEAD);
        board.write_bytes(0, rest);
        let opened = Game::new(engine, core::slice::from_raw_parts_mut(board, rest));
        let place = memory
            .byte_add(memory.addr().wrapping_neg() % align_of::<BytecellGame>())
            .cast();
        give(place, BytecellGame(opened.map_err(|_| BYTECELL_TOO_SMALL)?))?;
        give(game, place)
    })
}

/// Starts the level at an entry, counting from 0 and counting messages. The seed, which may be
/// empty, decides whatever the rules leave to chance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_start(
    game: *mut BytecellGame,
    entry: u16,
    seed: *const u8,
    seed_length: usize,
    turn: *mut BytecellTurn,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    unsafe {
        play(game, turn, |game, turn| {
            turn.redraw_all = true;
            game.0
                .start(entry, bytes(seed, seed_length)?, turn)
                .map_err(|_| BYTECELL_NO_SUCH_LEVEL)
        })
    }
}

/// As `bytecell_start`, but from the bytes that `bytecell_checkpoint` gave for that entry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_resume(
    game: *mut BytecellGame,
    entry: u16,
    seed: *const u8,
    seed_length: usize,
    checkpoint: *const u8,
    length: usize,
    turn: *mut BytecellTurn,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    unsafe {
        play(game, turn, |game, turn| {
            let Some(Entry::Level { width, height }) = game.0.rules().entry(entry) else {
                return Err(BYTECELL_NO_SUCH_LEVEL);
            };
            let cells = usize::from(width) * usize::from(height);
            if cells.checked_mul(game.0.rules().layout().planes().into()) != Some(length) {
                return Err(BYTECELL_OUT_OF_RANGE);
            }
            turn.redraw_all = true;
            let checkpoint = bytes(checkpoint, length)?.iter().copied();
            game.0
                .resume(entry, bytes(seed, seed_length)?, checkpoint, turn)
                .map_err(|_| BYTECELL_NO_SUCH_LEVEL)
        })
    }
}

/// Plays one turn. `input` is a `BytecellInput`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bytecell_press(
    game: *mut BytecellGame,
    input: u8,
    turn: *mut BytecellTurn,
) -> BytecellStatus {
    // SAFETY: the crate's contract.
    unsafe {
        play(game, turn, |game, turn| {
            let input = Input::from_letter(input).ok_or(BYTECELL_OUT_OF_RANGE)?;
            let is_started = game.0.board().width() != 0;
            is_started
                .then(|| game.0.press(input, turn))
                .ok_or(BYTECELL_NO_SUCH_LEVEL)
        })
    }
}

unsafe fn play(
    game: *mut BytecellGame,
    turn: *mut BytecellTurn,
    act: impl FnOnce(&mut BytecellGame, &mut BytecellTurn) -> Result<Events, BytecellStatus>,
) -> BytecellStatus {
    // SAFETY: the crate's contract; `turn` is set, and so known not to be null, before it is borrowed.
    status(|| unsafe {
        give(turn, BytecellTurn::default())?;
        let events = act(game.as_mut().ok_or(BYTECELL_NULL_POINTER)?, &mut *turn)?;
        (*turn).events = events.bits();
        Ok(())
    })
}
