//! Plays the first level of the example game, and tells QEMU's host how it went.
#![no_std]
#![no_main]

use bytecell::{Engine, Entry, Events, Game, Input::*};
use cortex_m_semihosting::{debug, hprintln};

include!(concat!(env!("OUT_DIR"), "/game.rs"));

const UNDO_BYTES: usize = 512;

fn play() -> Option<Events> {
    let mut memory = [0; RAM_BYTES + UNDO_BYTES];
    let mut game = Game::new(Engine::new(CARTRIDGE), &mut memory).ok()?;
    let is_level = |&entry: &u16| matches!(CARTRIDGE.entry(entry), Some(Entry::Level { .. }));
    let first = (0..u16::MAX).find(is_level)?;

    // A game with a screen passes a `Listener` for `()`, to hear of changed cells and sounds.
    let mut events = game.start(first, b"seed", &mut ()).ok()?;
    for input in [Up, Undo, Down, Right, Up, Up, Left, Up, Right] {
        events = game.press(input, &mut ());
        while events.contains(Events::AGAIN) {
            events = game.press(Tick, &mut ());
        }
    }
    Some(events)
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let is_won = play().is_some_and(|events| events.contains(Events::WON));
    hprintln!("{} won: {}", CARTRIDGE.text(0).escape_ascii(), is_won);
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}
