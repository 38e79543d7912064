//! The prebuilt programs: on a 6502 that counts cycles, in VICE and in Xemu.

use bytecell_emulators::{Boot, Emulator, FRAME_SYMBOL, Mega65, Screen, Vice, Xemu};
use bytecell_hex::{Colour, Level, Place, Position, Random, Thinker};
use bytecell_players::{Player, image};
use mos6502::memory::{Bus, Memory};
use mos6502::{cpu::CPU, instruction::Nmos6502};
use std::path::Path;

const HEX_6502: Player = image!("images/hex-6502");
const HEX_C64: Player = image!("images/hex-c64");
const HEX_MEGA65: Player = image!("images/hex-mega65");

fn address(player: Player, name: &str) -> u16 {
    player.symbol(name).expect(name).address as u16
}

/// The 6502's reply to some stones, and its cycles.
fn on_6502(level: Level, seed: u8, stones: &[Place]) -> (Option<Place>, u64) {
    let (mut cpu, job) = (CPU::new(Memory::new(), Nmos6502), address(HEX_6502, "JOB"));
    let stones = stones
        .iter()
        .flat_map(|place| <[u8; 2]>::from(place.position()));
    let bytes: Vec<_> = [level as u8, seed]
        .into_iter()
        .chain(stones)
        .chain([0xff; 2])
        .collect();
    cpu.memory
        .set_bytes(HEX_6502.load_address() as u16, HEX_6502.bytes());
    cpu.memory.set_bytes(job, &bytes);
    cpu.registers.program_counter = address(HEX_6502, "_start");
    let exit = address(HEX_6502, "exit");
    while cpu.registers.program_counter != exit {
        cpu.single_step();
        assert!(cpu.cycles < 1 << 28, "it never answers");
    }
    (
        Place::new(cpu.memory.get_byte(job), cpu.memory.get_byte(job + 1)),
        cpu.cycles,
    )
}

/// The most cycles that a level takes over some games against itself, each opened with more random
/// stones than the last. One move in `stride` is checked against the host's.
fn slowest(level: Level, games: u8, stride: usize) -> u64 {
    let (mut thinker, mut most, mut moves) = (Thinker::new(), 0, 0);
    for game in 0..games {
        let (mut position, mut stones, mut colour) = (Position::new(), Vec::new(), Colour::White);
        let mut random = Random::new(0x5eed + 977 * u16::from(game));
        while position.winner().is_none() {
            let (seed, mut place) = (random.byte(), random.empty_cell(&position));
            if stones.len() >= usize::from(game % 8) * 6 {
                thinker.seed(seed.into());
                place = thinker.choose(&position, colour, level);
                if moves % stride == 0 {
                    let (reply, cycles) = on_6502(level, seed, &stones);
                    assert_eq!(reply, Some(place), "{level:?} after {stones:?}");
                    most = most.max(cycles);
                }
                moves += 1;
            }
            assert!(position.play(colour, place));
            stones.push(place);
            colour = colour.other();
        }
    }
    println!(
        "{level:?}: at most {most} cycles in {} moves",
        moves.div_ceil(stride)
    );
    most
}

fn check_cycles(games: u8, stride: usize) {
    let outcomes = Level::ALL.map(|level| {
        let limit = if level == Level::Expert {
            80_000_000
        } else {
            10_000_000
        };
        (level, slowest(level, games, stride) <= limit)
    });
    assert!(
        outcomes.iter().all(|&(_, is_in_time)| is_in_time),
        "{outcomes:?}"
    );
}

#[test]
fn the_6502_plays_as_the_host_does_and_in_time() {
    check_cycles(3, 8);
}

#[test]
#[ignore = "takes minutes"]
fn the_slowest_of_many_moves_is_in_time() {
    check_cycles(8, 1);
}

#[test]
fn the_mega65_program_is_at_most_39_kb() {
    assert!(HEX_MEGA65.to_prg().len() <= 39_000);
}

fn save(screen: &Screen, name: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../screens");
    std::fs::create_dir_all(&folder).unwrap();
    screen.save(&folder.join(format!("{name}.png"))).unwrap();
}

/// White plays along a row and then the next, which loses to any level that thinks.
fn lose_a_game(machine: &mut impl Emulator, level: &str, name: &str) {
    save(
        &machine.wait_for("H E X").unwrap(),
        &format!("{name}-title"),
    );
    machine.tap("D").unwrap();
    while !machine.screen().unwrap().text().contains(level) {
        machine.tap("R").unwrap();
    }
    machine.tap("A").unwrap();
    let empty = machine.wait_for("White to move").unwrap();
    machine.tap("A").unwrap();
    assert_ne!(machine.wait_for("White to move").unwrap(), empty);
    machine.chord("AL").unwrap();
    assert_eq!(
        machine.wait_for("White to move").unwrap(),
        empty,
        "both stones are taken back"
    );

    for (turn, step) in "RRDLLLDRRRRRDLLLLLLLLDRRRRRRRR".chars().enumerate() {
        machine.tap(&format!("A{step}")).unwrap();
        if turn == 5 {
            save(&machine.screen().unwrap(), name);
        }
        let mut screen = machine.screen().unwrap();
        while screen.text().contains("thinking") {
            machine.frames(20).unwrap();
            screen = machine.screen().unwrap();
        }
        if screen.text().contains("Black wins!") {
            return save(&screen, &format!("{name}-won"));
        }
    }
    panic!("Black has not won");
}

#[test]
fn the_c64_plays_a_game_with_music() {
    let mut c64 = Vice::start(
        Boot::Program(&HEX_C64.to_prg()),
        address(HEX_C64, FRAME_SYMBOL),
    )
    .unwrap();
    lose_a_game(&mut c64, "hard", "hex-c64");
    let melody = c64
        .quit()
        .unwrap()
        .into_iter()
        .filter(|write| write.register == 1);
    assert!(
        melody
            .map(|write| write.value)
            .collect::<std::collections::BTreeSet<_>>()
            .len()
            > 5
    );
}

#[test]
fn the_mega65_shows_a_board_from_the_state_that_its_rom_leaves() {
    let mut mega65 = Mega65::start(&HEX_MEGA65.to_prg()).unwrap();
    mega65.wait_for("H E X").unwrap();
    mega65.tap("A").unwrap();
    save(&mega65.wait_for("White to move").unwrap(), "hex-model");
}

#[test]
#[ignore = "needs Xemu"]
fn the_mega65_plays_a_game_in_xemu_and_goes_back_to_basic() {
    const KEY_L: u8 = 0x2a;
    let mut mega65 = Xemu::start(&HEX_MEGA65.to_prg(), address(HEX_MEGA65, FRAME_SYMBOL)).unwrap();
    lose_a_game(&mut mega65, "expert", "hex-mega65");

    mega65.press(Xemu::RETURN).unwrap();
    mega65.wait_for("White to move").unwrap();
    mega65.press(Xemu::RETURN).unwrap();
    assert!(
        mega65
            .screen()
            .unwrap()
            .text()
            .contains("Black is thinking")
    );
    mega65.press(KEY_L).unwrap();
    assert_eq!(mega65.screen().unwrap().caption(), "Two players");

    mega65.press(Xemu::ESCAPE).unwrap();
    mega65.wait_for("H E X").unwrap();
    mega65.hold(&[Xemu::ESCAPE]).unwrap();
    mega65
        .wait_for_text(&b"READY".map(|letter| letter - b'@'))
        .unwrap();
}
