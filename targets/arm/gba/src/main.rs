//! The Game Boy Advance's player. `bytecell build` puts a game after it in the ROM.
//!
//! The shell draws on a [`canvas`] in ordinary RAM, at the size of the art. Between two frames
//! [`video`] copies the rows that changed, so nothing tears, and the hardware magnifies them.
#![no_std]
#![no_main]

mod canvas;
mod display;
mod interrupt;
mod machine;
mod map;
mod sound;
mod sram;
mod tiles;
mod video;

use bytecell::shell::{Setup, Shell, Stage};
use bytecell::{Cartridge, Engine, Game};
use machine::Gba;

core::arch::global_asm!(include_str!("../asm/start.s"));

const FRAME_MICROSECONDS: u32 = 16_743;

/// For an emulator to watch: the count of the shell's steps, and after the last of them the entry,
/// whether a level shows and whether all is at rest.
#[unsafe(no_mangle)]
static mut STATUS: [u16; 4] = [0; 4];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: the start-up code calls this once, and nothing else does.
    let memory = unsafe { map::Memory::take() };
    play(memory);
    halt()
}

/// Returns only if the ROM is damaged.
fn play(memory: map::Memory) -> Option<()> {
    let contents = map::contents()?;
    let cartridge = Cartridge::trusted(map::records(contents.cartridge));
    let mut game = Game::new(Engine::new(cartridge), memory.game).ok()?;
    let mut setup = Setup::of(cartridge);
    (setup.codes, setup.words) = (cartridge.codes(), map::records(contents.words));
    let machine = Gba::new(contents, cartridge, memory.canvas, memory.tiles);
    let mut shell = Shell::new(machine, setup);
    let (mut microseconds, mut steps) = (0, 0u16);
    loop {
        microseconds += u32::from(interrupt::wait_for_frame()) * FRAME_MICROSECONDS;
        shell.machine().show();
        // There is nowhere to quit to.
        let _ = shell.step(&mut game, (microseconds / 1000).min(u16::MAX.into()) as u16);
        (microseconds, steps) = (microseconds % 1000, steps.wrapping_add(1));
        let is_level = shell.stage() == Stage::Level;
        let status = [
            steps,
            game.entry(),
            is_level.into(),
            shell.may_sleep().into(),
        ];
        // SAFETY: no other code uses this static.
        unsafe { (&raw mut STATUS).write_volatile(status) };
    }
}

fn halt() -> ! {
    loop {
        interrupt::wait_for_frame();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    halt()
}
