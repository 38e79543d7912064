//! Paint the whole floor, without ever stepping in the paint.

use crate::looks::{BARE, FIGURE, GROUND, HEIGHT, PAINTED, PAINTER, WALL, WIDTH};
use bytecell::{Board, Commands, Cue, Effects, Entry, Input, Layout, Rules, Storage};

pub const LAYOUT: Layout = Layout::new(WIDTH, HEIGHT, 1);

const LEVELS: [[&[u8; WIDTH as usize]; HEIGHT as usize]; 3] = [
    [b"#######", b"##P..##", b"##...##", b"#######", b"#######"],
    [b"#######", b"#...###", b"#.P...#", b"#.....#", b"#######"],
    [b"...P...", b".#.##..", b"#..##..", b".......", b"......."],
];

pub struct WetPaint;

impl Rules for WetPaint {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn entry(&self, index: u16) -> Option<Entry> {
        let level = Entry::Level {
            width: WIDTH,
            height: HEIGHT,
        };
        (usize::from(index) < LEVELS.len()).then_some(level)
    }

    fn text(&self, number: u16) -> &[u8] {
        if number == Self::TITLE {
            b"Wet Paint"
        } else {
            b""
        }
    }

    fn lay_out<S: Storage>(&mut self, entry: u16, board: &mut Board<S>) {
        for (y, row) in (0..).zip(LEVELS[usize::from(entry)]) {
            for (x, glyph) in (0..).zip(row) {
                let value = match glyph {
                    b'#' => WALL,
                    b'P' => PAINTED | PAINTER,
                    _ => BARE,
                };
                if let Some(cell) = board.cell(x, y) {
                    board.set(cell, 0, value);
                }
            }
        }
    }

    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        let painter = board
            .cells()
            .find(|&cell| board.field(cell, FIGURE) == PAINTER);
        if let (Some(from), Some(direction)) = (painter, input.direction()) {
            // The frame around the level is all zeros, so it is never bare floor.
            let to = board.step(from, direction);
            if board.field(to, GROUND) == BARE {
                board.set_field(from, FIGURE, 0);
                board.set(to, 0, PAINTED | PAINTER);
                effects.sound(Cue(0));
            }
        }
        Commands::empty()
    }

    fn is_won<S: Storage>(&mut self, board: &mut Board<S>, _: &mut Effects) -> bool {
        board.cells().all(|cell| board.field(cell, GROUND) != BARE)
    }
}
