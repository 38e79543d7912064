//! The PicoSystem's player. `bytecell build` puts a cartridge after it in flash.
#![no_std]
#![no_main]

use bytecell::handheld::Handheld;
use bytecell::shell::Setup;
use bytecell::{Cartridge, Engine, Game};
use bytecell_picosystem as picosystem;

#[cortex_m_rt::entry]
fn main() -> ! {
    play();
    picosystem::halt()
}

/// Returns only if the hardware or the cartridge is at fault.
fn play() -> Option<()> {
    let mut console = picosystem::start()?;
    let cartridge = Cartridge::open(picosystem::cartridge()).ok()?;
    let mut game = Game::new(Engine::new(cartridge), console.memory).ok()?;
    let mut setup = Setup::of(cartridge);
    (setup.codes, setup.words) = (cartridge.codes(), picosystem::WORDS.as_bytes());
    let saves = picosystem::cartridge_saves(cartridge);
    let mut handheld = Handheld::new(console.parts.with_saves(saves), cartridge, setup);
    loop {
        let outcome = handheld.frame(&mut game, &mut console.timer);
        console.lights.after_frame(outcome.is_err());
    }
}
