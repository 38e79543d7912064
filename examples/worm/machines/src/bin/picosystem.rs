//! The game on the PicoSystem.
#![no_std]
#![no_main]

use bytecell::Game;
use bytecell::handheld::IsometricHandheld;
use bytecell::shell::Setup;
use bytecell_picosystem as picosystem;
use worm::{Looks, Worm};
use worm_machines::LEVELS;

/// Tells this game's saves from those of others.
const GAME: u32 = u32::from_be_bytes(*b"WORM");

#[cortex_m_rt::entry]
fn main() -> ! {
    if let Some(mut console) = picosystem::start()
        && let Ok(mut game) = Game::new(<Worm>::new(LEVELS), console.memory)
    {
        let mut setup = Setup::new();
        setup.words = picosystem::WORDS.as_bytes();
        let saves = picosystem::saves(GAME, &<Worm>::LAYOUT);
        let mut handheld = IsometricHandheld::new(console.parts.with_saves(saves), Looks, setup);
        loop {
            let outcome = handheld.frame(&mut game, &mut console.timer);
            console.lights.after_frame(outcome.is_err());
        }
    }
    picosystem::halt()
}
