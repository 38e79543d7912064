//! The least whole program: rules, undo, restart, cubes and six levels, under QEMU.
//!
//! Its job is one field of keys, numbered as `Input` is. It draws a picture for each, and answers
//! with the last: 240 by 160 pixels of four bytes.
#![no_std]
#![no_main]

use bytecell::iso::{Cubes, Plot};
use bytecell::shell::Pair;
use bytecell::{Board, Events, Input, SmallGame, Storage};
use core::arch::asm;
use core::mem::MaybeUninit;
use worm::{COLUMNS, Looks, ROWS, Worm};
use worm_machines::Memory;

const LEVELS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/six-levels.bin"));
const KEYS: [Input; 8] = {
    use Input::*;
    [Up, Down, Left, Right, Action, Action, Undo, Restart]
};

const STRIP: u8 = 8;
const SIZE: Pair = Pair {
    x: COLUMNS,
    y: ROWS,
};
const ROOM: Pair = Plot::room(SIZE);
const PLOT: Plot = Plot::new(SIZE, ROOM);
const WIDTH: u8 = 2 * STRIP * ROOM.x;
const HEIGHT: u8 = STRIP * ROOM.y;

type Picture = [[MaybeUninit<u32>; WIDTH as usize]; HEIGHT as usize];

unsafe extern "C" {
    static __job_start: u32;
    /// Defined nowhere, so a program that can panic does not link.
    safe fn bytecell_can_panic() -> !;
}

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    // SAFETY: the host has put the keys after their count, and nothing writes them.
    let mut keys: &[u8] = unsafe {
        let count = &raw const __job_start;
        core::slice::from_raw_parts(count.add(1).cast(), *count as usize)
    };
    let mut picture = [[MaybeUninit::uninit(); _]; _];
    let mut game = SmallGame::with_storage(<Worm>::new(LEVELS), Memory::new());
    let mut level = 0;
    'levels: while game.start(level).is_ok() {
        level += 1;
        loop {
            draw(game.board(), &mut picture);
            let Some(key) = keys.split_off_first() else {
                break 'levels;
            };
            if game.press(KEYS[usize::from(key % 8)]).contains(Events::WON) {
                break;
            }
        }
    }
    show(&picture)
}

#[inline(never)]
fn draw(board: &Board<impl Storage>, picture: &mut Picture) {
    let cube = |at: Pair, is_upstairs| {
        let cell = board.cell(at.x, at.y).map_or(0, |cell| board.get(cell, 0));
        Looks.cubes(at, &[cell])[usize::from(is_upstairs)]
    };
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            let at = Pair {
                x: x / (2 * STRIP),
                y: y / STRIP,
            };
            let colour = PLOT.tile(at, cube).pixel(STRIP, x % (2 * STRIP), y % STRIP);
            let colour = Looks::PALETTE.get(usize::from(colour));
            picture[usize::from(y)][usize::from(x)].write(colour.copied().unwrap_or(0));
        }
    }
}

/// Writes the picture to QEMU's standard output, and ends it.
fn show(picture: &Picture) -> ! {
    const OPEN: usize = 0x01;
    const WRITE: usize = 0x05;
    const EXIT: usize = 0x18;
    const FOR_WRITING: usize = 4;
    const SUCCESS: usize = 0x20026;
    let output = semihost(
        OPEN,
        [c":tt".as_ptr() as usize, FOR_WRITING, 3].as_ptr() as usize,
    );
    semihost(
        WRITE,
        [output, picture.as_ptr() as usize, size_of::<Picture>()].as_ptr() as usize,
    );
    loop {
        semihost(EXIT, SUCCESS);
    }
}

fn semihost(mut operation: usize, argument: usize) -> usize {
    // SAFETY: these operations only read memory, and answer in `r0`.
    unsafe { asm!("bkpt 0xab", inout("r0") operation, in("r1") argument, options(nostack)) };
    operation
}

/// The compiler's own is quicker, and ten times the size.
#[unsafe(no_mangle)]
unsafe extern "C" fn __aeabi_memclr4(start: *mut u8, length: usize) {
    for offset in 0..length {
        // SAFETY: the compiler passes memory that may be written.
        unsafe { start.add(offset).write_volatile(0) };
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    bytecell_can_panic()
}
