use crate::save;
use anyhow::Result;
use bytecell::Game;
use bytecell_emulators::{Boot, Emulator, FRAME_SYMBOL, Vice};
use bytecell_firmware_tests::{Picture, pico::Pico, play};
use bytecell_worlds::images::*;
use isles::{Isles, LAYOUT, LOOKS, SCREEN};

/// A line for each screen, up to the step that leaves it.
const SOLUTION: &str = include_str!("../../../../examples/isles/solution.txt");

#[test]
fn the_c64_plays_through_all_six_screens() -> Result<()> {
    let mut c64 = Vice::start(
        Boot::Program(&ISLES_C64.to_prg()),
        address(&ISLES_C64, FRAME_SYMBOL),
    )?;
    c64.wait_for("Bell Isles")?;
    c64.tap("A")?;
    c64.wait_for("four bells")?;
    c64.tap("A")?;
    c64.wait_for("Level 1")?;
    for (number, moves) in (1..).zip(SOLUTION.lines()) {
        c64.frames(40)?;
        save(&c64.screen()?, &format!("isles-c64-{number}"))?;
        for letter in moves.chars() {
            c64.tap(&letter.to_string())?;
            c64.frames(if letter == 'A' { 100 } else { 0 })?;
        }
    }
    c64.wait_for("The end").map(drop)
}

/// The screen at a cell, after some moves on the host.
fn expected(moves: &str, (left, top): (u8, u8)) -> Picture {
    let mut memory = [0; LAYOUT.bytes() as usize];
    let mut game = Game::new(Isles::new(), &mut memory).unwrap();
    game.start(1, &[], &mut ()).unwrap();
    play(&mut game, moves);
    let mut picture = Picture::new(5 * usize::from(SCREEN.x), 5 * usize::from(SCREEN.y));
    for (index, pixel) in picture.pixels.iter_mut().enumerate() {
        let (x, y) = ((index % picture.width) as u8, (index / picture.width) as u8);
        let cell = game.board().cell(left + x / 5, top + y / 5).unwrap();
        let looks = LOOKS
            .iter()
            .filter(|look| look.object.is_in(game.board(), cell));
        *pixel = looks
            .filter_map(|look| look.pixel(x % 5, y % 5))
            .next_back()
            .unwrap();
    }
    picture
}

#[test]
fn the_picosystem_rings_a_bell_and_crosses_to_the_next_screen() {
    let mut pico = Pico::from_flash(ISLES_PICOSYSTEM.bytes());
    pico.press("AA");
    // Laying out so large a level draws nothing for longer than a press waits.
    pico.wait(300);
    pico.settle();
    assert!(pico.picture.shows(&expected("", (0, 0))));
    let moves = SOLUTION.lines().next().unwrap();
    let (most, last) = moves.split_at(moves.len() - 2);
    pico.press(most);
    pico.picture.save("isles-picosystem-1");
    assert!(pico.picture.shows(&expected(most, (0, 0))));
    pico.press(last);
    pico.picture.save("isles-picosystem-2");
    assert!(pico.picture.shows(&expected(moves, (SCREEN.x, 0))));
}
