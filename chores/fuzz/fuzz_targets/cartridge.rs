//! No cartridge that opens makes the library panic, hang or leave its memory.
#![no_main]

use std::hint::black_box;

use bytecell::{Cartridge, Cue, Engine, Game, Input, Rules, format};

const MAX_MEMORY: usize = 1 << 15;
const UNDO_BYTES: usize = 96;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    black_box(Cartridge::open(bytes)).ok();
    let Some(bytes) = repaired(bytes) else { return };
    if let Ok(cartridge) = Cartridge::open(&bytes) {
        look_at(cartridge);
        play(cartridge);
    }
});

/// With a header that fits, or the fuzzer would never get past the checksum.
fn repaired(bytes: &[u8]) -> Option<Vec<u8>> {
    let sections = bytes.get(format::HEADER_BYTES..)?;
    let checked = [&u32::try_from(bytes.len()).ok()?.to_le_bytes(), sections].concat();
    let checksum = format::checksum(&checked).to_le_bytes();
    Some(
        [
            &format::MAGIC[..],
            &format::VERSION.to_le_bytes(),
            &checksum,
            &checked,
        ]
        .concat(),
    )
}

fn look_at(cartridge: Cartridge<'_>) {
    black_box((cartridge.view(), cartridge.options()));
    black_box(cartridge.objects().chain(cartridge.player_objects()).last());
    for n in [0, 1, 2, 5, 255] {
        black_box((
            cartridge.text(n.into()),
            cartridge.name(n.into()),
            cartridge.sound(Cue(n)),
        ));
        black_box(cartridge.sprite(n.into()).map(|sprite| sprite.pixel(n, 4)));
    }
}

fn play(cartridge: Cartridge<'_>) {
    let engine = Engine::new(cartridge).with_step_limit(500);
    let bytes = (engine.layout().bytes() as usize).min(MAX_MEMORY);
    let mut memory = vec![0; bytes + UNDO_BYTES];
    let Ok(mut game) = Game::new(engine, &mut memory) else {
        return;
    };
    for entry in 0..2 {
        // Pressing keys must be safe even when no level has started.
        game.start(entry, b"seed", &mut ()).ok();
        for input in "RDAZLUTXZ".bytes().filter_map(Input::from_letter) {
            game.press(input, &mut ());
        }
        let board = game.board();
        for object in cartridge.objects().take(4) {
            black_box(
                board
                    .cells()
                    .filter(|&cell| object.is_in(board, cell))
                    .count(),
            );
        }
    }
}
