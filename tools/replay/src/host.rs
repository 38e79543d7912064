//! Runs the engine on this machine.

use bytecell::trace::{self, Port};
use bytecell::{Engine, Game, Input, Rules, Storage};
use bytecell_compiler::Compiled;
use bytecell_host::Host;

use crate::Script;

const UNDO_BYTES: usize = 1 << 20;

struct Buffers<'a> {
    inputs: std::slice::Iter<'a, Input>,
    stream: Vec<u8>,
}

impl Port for Buffers<'_> {
    fn read(&mut self) -> Option<Input> {
        self.inputs.next().copied()
    }

    fn write(&mut self, byte: u8) {
        self.stream.push(byte);
    }
}

pub fn run(game: &Compiled, script: &Script<'_>) -> Vec<u8> {
    record(Host::new(game).game(UNDO_BYTES), script)
}

pub fn interpret(game: &Compiled, script: &Script<'_>) -> Vec<u8> {
    let host = Host::new(game);
    let engine = host.engine();
    let mut memory = vec![0; engine.layout().bytes() as usize + UNDO_BYTES];
    let game = Game::new(engine, &mut memory).expect("the memory is what the layout asks for");
    record(game, script)
}

fn record(mut game: Game<impl Storage, Engine<'_>>, script: &Script<'_>) -> Vec<u8> {
    let mut buffers = Buffers {
        inputs: script.inputs.iter(),
        stream: Vec::new(),
    };
    trace::record(&mut game, script.entry, script.key(), &mut buffers);
    buffers.stream
}
