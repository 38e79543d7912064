//! The game on the PicoSystem.
#![no_std]
#![no_main]

use bytecell::Game;
use bytecell::handheld::Handheld;
use bytecell::shell::Setup;
use wet_paint::{looks::LOOKS, rules::WetPaint};

#[cortex_m_rt::entry]
fn main() -> ! {
    if let Some(mut console) = bytecell_picosystem::start()
        && let Ok(mut game) = Game::new(WetPaint, console.memory)
    {
        let mut handheld = Handheld::new(console.parts, LOOKS, Setup::new());
        loop {
            let outcome = handheld.frame(&mut game, &mut console.timer);
            console.lights.after_frame(outcome.is_err());
        }
    }
    bytecell_picosystem::halt()
}
