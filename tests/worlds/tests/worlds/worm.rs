use crate::save;
use anyhow::Result;
use bytecell::iso::{Cubes, Plot};
use bytecell::shell::Pair;
use bytecell::{Game, Input};
use bytecell_emulators::{Boot, Emulator, FRAME_SYMBOL, Screen, Vice, Xemu};
use bytecell_firmware_tests::{Picture, pico::Pico};
use bytecell_worlds::images::*;
use bytecell_worlds::traces::{levels, solutions};
use std::collections::{BTreeMap, BTreeSet};
use worm::{Looks, Memory, Worm};

/// What the host says a screen should show.
struct Expected(Game<Memory<8192>, Worm<'static>>);

impl Expected {
    fn after(level: usize, moves: &str) -> Self {
        let mut game = Game::with_storage(Worm::new(levels().leak()), Memory::new());
        game.start(level as u16, &[], &mut ()).unwrap();
        bytecell_firmware_tests::play(&mut game, moves);
        Self(game)
    }

    fn size(&self) -> Pair {
        Pair {
            x: self.0.board().width(),
            y: self.0.board().height(),
        }
    }

    /// Checks every pixel of some tiles, and gives the colour in which each of the palette's shows.
    #[track_caller]
    fn colours(
        &self,
        size: Pair,
        room: Pair,
        strip: u8,
        shown: impl Fn(usize, usize) -> [u8; 3],
    ) -> BTreeMap<u8, [u8; 3]> {
        let (board, plot, mut colours) = (self.0.board(), Plot::new(size, room), BTreeMap::new());
        let cube = |at: Pair, is_upstairs| {
            let cell = board.cell(at.x, at.y).map_or(0, |cell| board.get(cell, 0));
            Looks.cubes(at, &[cell])[usize::from(is_upstairs)]
        };
        let (width, height) = (2 * usize::from(strip), usize::from(strip));
        for y in 0..height * usize::from(room.y) {
            for x in 0..width * usize::from(room.x) {
                let tile = plot.tile(
                    Pair {
                        x: (x / width) as u8,
                        y: (y / height) as u8,
                    },
                    cube,
                );
                let index = tile.pixel(strip, (x % width) as u8, (y % height) as u8);
                assert_eq!(
                    *colours.entry(index).or_insert(shown(x, y)),
                    shown(x, y),
                    "at {x}, {y}"
                );
            }
        }
        let distinct: BTreeSet<_> = colours.values().collect();
        assert_eq!(distinct.len(), colours.len(), "two colours look the same");
        colours
    }
}

#[track_caller]
fn assert_true(colours: BTreeMap<u8, [u8; 3]>, tolerance: u8) {
    for (index, shown) in colours {
        let [_, wanted @ ..] = Looks::PALETTE[usize::from(index)].to_be_bytes();
        let is_near = |part: usize| shown[part].abs_diff(wanted[part]) <= tolerance;
        assert!((0..3).all(is_near), "colour {index} is {shown:?}");
    }
}

/// Plays some levels with the joystick, checking the screen in the middle of each.
fn play(machine: &mut impl Emulator, name: &str, count: usize) -> Result<BTreeMap<u8, [u8; 3]>> {
    let mut colours = BTreeMap::new();
    let mut check = |screen: &Screen, level, moves| {
        let expected = Expected::after(level, moves);
        let room = Pair { x: 20, y: 24 };
        colours.extend(expected.colours(expected.size(), room, 8, |x, y| screen.pixel(x, y)));
    };
    save(&machine.wait_for("Start")?, &format!("worm-{name}-title"))?;
    machine.tap("A")?;
    for (level, moves) in solutions().into_iter().enumerate().take(count) {
        let screen = machine.wait_for(&format!("Level {}", level + 1))?;
        machine.frames(40)?;
        check(&machine.screen()?, level, "");
        save(&screen, &format!("worm-{name}-{}", level + 1))?;
        let (first, rest) = moves.split_at(moves.len() / 2);
        machine.tap(first)?;
        check(&machine.screen()?, level, first);
        machine.chord("AL")?;
        check(&machine.screen()?, level, &first[..first.len() - 1]);
        machine.tap(&first[first.len() - 1..])?;
        machine.tap(rest)?;
    }
    if count == solutions().len() {
        machine.wait_for("The end")?;
    }
    Ok(colours)
}

fn c64() -> Result<Vice> {
    Vice::start(
        Boot::Program(&WORM_C64.to_prg()),
        address(&WORM_C64, FRAME_SYMBOL),
    )
}

#[test]
fn the_c64_shows_the_cubes_and_goes_back_to_text() -> Result<()> {
    let mut c64 = c64()?;
    assert_eq!(play(&mut c64, "c64", 3)?.len(), Looks::PALETTE.len());
    c64.wait_for("Level 4")?;
    c64.chord("AD")?;
    c64.wait_for("Continue").map(drop)
}

#[test]
#[ignore = "takes minutes"]
fn the_c64_plays_to_the_end() -> Result<()> {
    play(&mut c64()?, "c64", solutions().len()).map(drop)
}

#[test]
#[ignore = "needs Xemu"]
fn xemu_plays_to_the_end_in_true_colours() -> Result<()> {
    let mut mega65 = Xemu::start(&WORM_MEGA65.to_prg(), address(&WORM_MEGA65, FRAME_SYMBOL))?;
    assert_true(play(&mut mega65, "mega65", solutions().len())?, 0);
    Ok(())
}

#[test]
fn the_picosystem_shows_the_cubes_and_redraws_only_what_moves() {
    let check = |pico: &Pico, level, moves| {
        let expected = Expected::after(level, moves);
        let room = Plot::room(expected.size());
        let strip = (120 / room.x).min(240 / room.y);
        let (left, top) = (
            usize::from(120 - strip * room.x),
            usize::from(240 - strip * room.y) / 2,
        );
        let shown = |x, y| pico.picture.pixels[(top + y) * 240 + left + x];
        assert_true(expected.colours(expected.size(), room, strip, shown), 8);
        2 * usize::from(strip).pow(2)
    };
    let mut pico = Pico::from_flash(WORM_PICOSYSTEM.bytes());
    pico.press("A");
    check(&pico, 0, "");
    pico.press(solutions()[0]);
    pico.wait(600);
    pico.settle();
    let (tile, before) = (check(&pico, 1, ""), pico.pixels_sent);
    pico.picture.save("worm-picosystem");
    pico.press("R");
    check(&pico, 1, "R");
    // Three cubes upstairs and the hole: some of their tiles are shared.
    assert!(pico.pixels_sent - before <= 4 * 8 * tile);
    pico.press("B");
    check(&pico, 1, "");
}

#[test]
fn the_minimal_program_plays_six_levels_in_the_size_of_sokoworm() {
    assert!(WORM_MINIMAL.bytes().len() <= 2488);
    let moves = solutions()[..5].concat() + &solutions()[5][..12] + "XZZZ";
    let keys: Vec<_> = moves
        .bytes()
        .map(|letter| Input::from_letter(letter).unwrap() as u8)
        .collect();
    let answer = bytecell_replay::thumb::run_job(&WORM_MINIMAL, &[&keys], &[]).unwrap();
    let pixels = answer
        .as_chunks()
        .0
        .iter()
        .map(|&[blue, green, red, _]| [red, green, blue]);
    let picture = Picture {
        width: 240,
        pixels: pixels.collect(),
    };
    picture.save("worm-minimal");
    let size = Pair {
        x: worm::COLUMNS,
        y: worm::ROWS,
    };
    let expected = Expected::after(5, &solutions()[5][..10]);
    assert_true(
        expected.colours(size, Plot::room(size), 8, |x, y| {
            picture.pixels[240 * y + x]
        }),
        0,
    );
}
