//! Runs the same Rust on the host and on an emulated 6502, to test the way there: relabelling,
//! start-up and every runtime routine.

#[path = "../../../probes/runtime/src/exercise.rs"]
mod exercise;

use bytecell_players::{Player, image};
use exercise::Bench;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::{Bus, Memory};

const SELFTEST: Player = image!("../probes/images/mos-selftest");

fn address(name: &str) -> u16 {
    SELFTEST.symbol(name).expect(name).address as u16
}

fn on_6502(a: u32, b: u32) -> Vec<u8> {
    let mut cpu = CPU::new(Memory::new(), Nmos6502);
    // Start-up must not count on cleared memory.
    (0..=u16::MAX).for_each(|address| cpu.memory.set_byte(address, 0xa5));
    cpu.memory
        .set_bytes(SELFTEST.load_address() as u16, SELFTEST.bytes());
    cpu.memory.set_bytes(
        address("OPERANDS"),
        &[a.to_le_bytes(), b.to_le_bytes()].concat(),
    );
    cpu.registers.program_counter = address("_start");
    let exit = address("exit");
    while cpu.registers.program_counter != exit {
        cpu.single_step();
        assert!(
            cpu.cycles < 1_000_000,
            "{a:#x}, {b:#x}: stuck at {:#x}",
            cpu.registers.program_counter
        );
    }
    let results = address("BENCH")..;
    results
        .take(size_of::<Bench>())
        .map(|address| cpu.memory.get_byte(address))
        .collect()
}

#[test]
fn the_6502_computes_what_the_host_does() {
    let edges = [
        0,
        1,
        2,
        0x7f,
        0x80,
        0xff,
        0x100,
        0x101,
        0x200,
        0x7fff,
        0x8000,
        0xffff,
        1 << 31,
        !0,
    ];
    let mut pairs: Vec<_> = edges.iter().flat_map(|&a| edges.map(|b| (a, b))).collect();
    let scattered = |n: u32| n.wrapping_mul(0x9e37_79b9).rotate_left(n) >> (n % 29);
    pairs.extend((0..1000).map(|n| (scattered(n), scattered(n * 7 + 3))));
    for (a, b) in pairs {
        let mut bench = Bench::CLEAR;
        bench.exercise(a, b);
        let expected = [bench.results.as_flattened(), &bench.first, &bench.second].concat();
        let wrong = on_6502(a, b)
            .iter()
            .zip(&expected)
            .position(|(got, expected)| got != expected);
        assert_eq!(wrong, None, "a byte differs for {a:#x}, {b:#x}");
    }
}

#[test]
fn the_exercise_reaches_the_runtime() {
    for width in ["qi", "hi", "si"] {
        for operation in [
            "mul", "udiv", "div", "umod", "mod", "ashl", "lshr", "ashr", "rotl", "rotr",
        ] {
            address(&format!("__{operation}{width}3"));
        }
        address(&format!("__udivmod{width}4"));
        address(&format!("__divmod{width}4"));
    }
    for name in ["memcpy", "memmove", "__memset", "memcmp", "__call_indir"] {
        address(name);
    }
}
