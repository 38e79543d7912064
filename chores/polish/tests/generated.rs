//! Generated programs do the same after polishing as before.

use bytecell_polish::{Link, Owner, Part, Piece, Program, Reference, polish};
use fastrand::Rng;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::{Bus, Memory};

const CODE: u16 = 0x1000;
const FUNCTIONS: u16 = 3;
/// The third of the compiler's registers, and one that a callee must keep.
const REGISTER: u16 = 4;
const KEPT: u8 = 22;
const FRAMES: u16 = 0x300;
const VARIABLES: u16 = 0x400;
/// Every write here counts, in order.
const PORT: u16 = 0xd000;

const JMP: u8 = 0x4c;
const JSR: u8 = 0x20;
const RTS: u8 = 0x60;

struct Generator {
    random: Rng,
    program: Program,
}

impl Generator {
    fn here(&self) -> u16 {
        CODE + self.program.bytes.len() as u16
    }

    fn emit(&mut self, bytes: &[u8]) {
        self.program.bytes.extend(bytes);
    }

    fn pick(&mut self, opcodes: &[u8]) -> u8 {
        opcodes[self.random.usize(..opcodes.len())]
    }

    /// Takes the opcode for the zero page.
    fn on(&mut self, opcode: u8, address: u16) {
        match address.to_le_bytes() {
            [low, 0] => self.emit(&[opcode, low]),
            [low, high] => self.emit(&[opcode + 8, low, high]),
        }
    }

    fn go(&mut self, opcode: u8, target: u16) {
        let (part, owner) = (Part::Word, Owner::At(target));
        self.program.references.push(Reference {
            place: self.here() + 1,
            link: Link {
                part,
                target,
                owner,
            },
        });
        self.emit(&[opcode]);
        self.emit(&target.to_le_bytes());
    }

    /// Branches over what `body` makes, which is short.
    fn skipping(&mut self, body: impl FnOnce(&mut Self)) {
        let opcode = self.pick(&[0xd0, 0xf0, 0x90, 0xb0, 0x10, 0x30]);
        self.emit(&[opcode, 0]);
        let start = self.program.bytes.len();
        body(self);
        self.program.bytes[start - 1] =
            i8::try_from(self.program.bytes.len() - start).unwrap() as u8;
    }

    fn steps(&mut self, most: usize, depth: u8) {
        for _ in 0..self.random.usize(1..=most) {
            self.step(depth);
        }
    }

    fn step(&mut self, depth: u8) {
        let frame = FRAMES + 2 * self.program.pieces.len() as u16;
        let places = [
            REGISTER,
            REGISTER + 1,
            REGISTER + 2,
            KEPT.into(),
            frame,
            frame + 1,
            VARIABLES,
        ];
        let place = places[self.random.usize(..places.len())];
        let (opcode, number) = (
            self.pick(&[0x85, 0x86, 0x84]),
            self.pick(&[0, 0, 1, 2, 0xff]),
        );
        match self.random.u8(..if depth == 0 { 17 } else { 21 }) {
            0..=3 => self.on(opcode, place),
            4..=6 => self.on(opcode + 0x20, place),
            7 => self.on(opcode, PORT),
            8..=10 => {
                let opcode = self.pick(&[
                    0xa9, 0xa2, 0xa0, 0xa9, 0xa2, 0xa0, 0xc9, 0xe0, 0xc0, 0x69, 0xe9, 0x29, 0x09,
                    0x49,
                ]);
                self.emit(&[opcode, number]);
            }
            11 | 12 => {
                let opcode = self.pick(&[
                    0xaa, 0xa8, 0x8a, 0x98, 0xe8, 0xca, 0xc8, 0x88, 0x18, 0x38, 0x0a, 0x6a,
                ]);
                self.emit(&[opcode]);
            }
            13 | 14 => {
                let opcode =
                    self.pick(&[0xc5, 0xe4, 0xc4, 0x65, 0xe5, 0x25, 0x05, 0xe6, 0x26, 0x46]);
                self.on(opcode, place);
            }
            15 => {
                let opcode = self.pick(&[0xbd, 0xb9, 0xbe, 0xbc, 0x9d, 0x99]);
                self.emit(&[opcode, 0, (VARIABLES >> 8) as u8]);
            }
            16 => {
                let callee = self
                    .random
                    .choice(&self.program.pieces)
                    .map(|it| it.range.start);
                callee.into_iter().for_each(|callee| self.go(JSR, callee));
            }
            17 => self.skipping(|it| it.steps(3, depth - 1)),
            18 => {
                self.emit(&[0x48]);
                self.steps(2, depth - 1);
                self.emit(&[0x68]);
            }
            _ => {
                let mut jump = 0;
                self.skipping(|it| {
                    it.steps(2, depth - 1);
                    jump = it.program.references.len();
                    it.go(JMP, 0);
                });
                self.steps(2, depth - 1);
                let (end, reference) = (self.here(), &mut self.program.references[jump]);
                reference.link.target = end;
                let at = usize::from(reference.place - CODE);
                self.program.bytes[at..at + 2].copy_from_slice(&end.to_le_bytes());
            }
        }
    }

    fn function(&mut self) {
        let (start, number) = (self.here(), self.program.pieces.len() as u16);
        let (frame, counter) = (FRAMES + 2 * number, VARIABLES + 0x100 + number);
        self.on(0x85, frame);
        self.on(0x86, frame + 1);
        // It saves the kept register, and goes twice round a loop.
        self.emit(&[0xa5, KEPT, 0x48, 0x86, KEPT, 0xa9, 2]);
        self.on(0x85, counter);
        let top = self.here();
        self.steps(24, 2);
        self.on(0xc6, counter);
        self.emit(&[0xf0, 3]);
        self.go(JMP, top);
        self.steps(6, 1);
        self.emit(&[0x68, 0x85, KEPT, 0xa5, REGISTER as u8, RTS]);
        self.program.pieces.push(Piece {
            range: start..self.here(),
            is_compiled: true,
            is_exported: number + 1 == FUNCTIONS,
            is_hooked: false,
        });
    }
}

struct Machine(Memory, Vec<u8>);

impl Bus for Machine {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.0.get_byte(address)
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.1.extend((address == PORT).then_some(value));
        self.0.set_byte(address, value);
    }
}

/// All that the caller of the last function can see.
fn outcome(program: &Program, seed: u64) -> Vec<u8> {
    let (mut cpu, mut random) = (
        CPU::new(Machine(Memory::new(), Vec::new()), Nmos6502),
        Rng::with_seed(seed),
    );
    let seen = (REGISTER..REGISTER + 14)
        .chain(KEPT.into()..34)
        .chain(VARIABLES..VARIABLES + 0x100);
    for address in seen.clone() {
        cpu.memory.set_byte(address, random.u8(..3));
    }
    let [low, high] = program.pieces.last().unwrap().range.start.to_le_bytes();
    cpu.memory.0.set_bytes(CODE - 3, &[JSR, low, high]);
    cpu.memory.0.set_bytes(CODE, &program.bytes);
    (cpu.registers.accumulator, cpu.registers.index_x) = (random.u8(..3), random.u8(..3));
    (cpu.registers.program_counter, cpu.registers.stack_pointer.0) = (CODE - 3, 0xff);
    cpu.single_step();
    while cpu.registers.stack_pointer.0 != 0xff {
        cpu.single_step();
        assert!(cpu.cycles < 1_000_000);
    }
    let memory: Vec<u8> = seen.map(|address| cpu.memory.get_byte(address)).collect();
    [
        cpu.memory.1,
        memory,
        vec![cpu.registers.accumulator, cpu.registers.index_x],
    ]
    .concat()
}

#[test]
fn polishing_saves_bytes_and_changes_nothing_else() {
    let size = |program: &Program| {
        program
            .pieces
            .iter()
            .map(|it| it.range.len())
            .sum::<usize>()
    };
    let (mut before, mut after) = (0, 0);
    for seed in 0..500 {
        let mut generator = Generator {
            random: Rng::with_seed(seed),
            program: Program {
                load_address: CODE,
                registers: REGISTER - 2,
                frames: std::iter::once(FRAMES..FRAMES + 2 * FUNCTIONS).collect(),
                variables: std::iter::once(VARIABLES..VARIABLES + 0x200).collect(),
                ..Program::default()
            },
        };
        (0..FUNCTIONS).for_each(|_| generator.function());
        let (plain, mut polished) = (generator.program.clone(), generator.program);
        polish(&mut polished);
        for run in 0..8 {
            assert!(
                outcome(&plain, run) == outcome(&polished, run),
                "seed {seed}"
            );
        }
        (before, after) = (before + size(&plain), after + size(&polished));
    }
    assert!(4 * after < 3 * before, "{after} bytes of {before}");
}
