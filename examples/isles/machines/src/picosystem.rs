//! The game on the PicoSystem.
#![no_std]
#![no_main]

use bytecell::Game;
use bytecell::handheld::Handheld;
use bytecell_picosystem as picosystem;
use isles::{Isles, LOOKS};

#[cortex_m_rt::entry]
fn main() -> ! {
    if let Some(mut console) = picosystem::start()
        && let Ok(mut game) = Game::new(Isles::new(), console.memory)
    {
        let mut setup = isles::setup();
        setup.words = picosystem::WORDS.as_bytes();
        let mut handheld = Handheld::new(console.parts, LOOKS, setup);
        loop {
            let outcome = handheld.frame(&mut game, &mut console.timer);
            console.lights.after_frame(outcome.is_err());
        }
    }
    picosystem::halt()
}
