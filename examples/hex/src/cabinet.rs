//! A machine as the shell should see it for Hex: with hexagons for cells, and two more ways in.

use crate::rules::{BLACK, CENTRE, WHITE, opponent_at};
use crate::{Face, Level};
use bytecell::Cue;
use bytecell::shell::{Audio, Controls, Display, Ink, Key, Machine, Pair, Progress, Saves, Stroke};

/// Changes the opponent, in the middle of a game or of its thinking.
pub const LEVEL_KEY: Key = Key(b'L');

/// Draws the board on a machine `M`, which keeps the bottom two rows of its page for text.
/// Each row of cells lies half a cell to the right of the one above.
pub trait Painter<M> {
    /// The strongest level that answers soon enough on this machine.
    const STRONGEST: Level = Level::Expert;
    /// The length of a full progress bar, at most 64.
    const BAR: u8;

    /// Draws the board's edges on an empty page: White's at the sides, Black's above and below.
    fn edges(&mut self, machine: &mut M);

    /// Draws a cell.
    fn cell(&mut self, machine: &mut M, at: Pair, face: Face);

    /// Shows how far the computer's thinking has come. With zero, there is no bar.
    /// `shown` is the length that is on the screen.
    fn bar(&mut self, machine: &mut M, shown: u8, length: u8);

    /// What a mouse has done since the last frame, if anything.
    fn pointer(&mut self, _machine: &mut M) -> Option<Pointer> {
        None
    }
}

/// A mouse that has moved or been clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// The cell that it is over.
    pub cell: Option<Pair>,
    /// What the button that was pressed stands for.
    pub key: Option<Key>,
}

pub struct Cabinet<M, P> {
    pub machine: M,
    pub painter: P,
    /// The cell that shows the cursor.
    pub cursor: Pair,
    /// The board was begun afresh, without the texts around it.
    pub is_bare: bool,
    /// The level key was pressed.
    pub changes_level: bool,
    /// The next stroke of a click.
    pub click: Option<Stroke>,
}

impl<M: Machine, P: Painter<M>> Cabinet<M, P> {
    pub fn new(machine: M, painter: P) -> Self {
        Self {
            machine,
            painter,
            cursor: CENTRE,
            is_bare: true,
            changes_level: false,
            click: None,
        }
    }
}

impl<M: Machine, P: Painter<M>> Display for Cabinet<M, P> {
    fn page_size(&self) -> Pair {
        self.machine.page_size()
    }

    fn begin_page(&mut self) {
        self.machine.begin_page();
    }

    /// Three rows of a game that White has won.
    #[inline(never)]
    fn title_picture(&mut self) -> u8 {
        const ROWS: [[u8; 7]; 3] = [
            [0, BLACK, 0, WHITE, WHITE, BLACK, 0],
            [WHITE, BLACK, WHITE, BLACK, WHITE, WHITE, WHITE],
            [WHITE, WHITE, BLACK, 0, BLACK, BLACK, 0],
        ];
        self.machine.write(1, b"H E X", Ink::Strong);
        for (y, row) in (1..).zip(&ROWS) {
            for (x, &bits) in (2..).zip(row) {
                self.painter
                    .cell(&mut self.machine, Pair { x, y }, Face::of(bits, false));
            }
        }
        self.page_size().y / 2
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        self.machine.write(row, text, ink);
    }

    fn level_name(&self, level: u16) -> Option<&'static [u8]> {
        Some(opponent_name(opponent_at(level as u8, P::STRONGEST)))
    }

    fn begin_level(&mut self, wanted: Pair) -> Pair {
        self.machine.begin_page();
        self.painter.edges(&mut self.machine);
        self.is_bare = true;
        wanted
    }

    #[inline(never)]
    fn draw(&mut self, at: Pair, cell: &[u8]) {
        let face = Face::of(cell.first().copied().unwrap_or(0), at == self.cursor);
        self.painter.cell(&mut self.machine, at, face);
    }

    fn present(&mut self) {
        self.machine.present();
    }
}

#[inline(never)]
pub fn opponent_name(opponent: Option<Level>) -> &'static [u8] {
    match opponent {
        Some(Level::Easy) => b"Against easy",
        Some(Level::Normal) => b"Against normal",
        Some(Level::Hard) => b"Against hard",
        Some(Level::Expert) => b"Against expert",
        None => b"Two players",
    }
}

impl<M: Machine, P> Controls for Cabinet<M, P> {
    fn poll(&mut self) -> Option<Stroke> {
        if let Some(stroke) = self.click {
            self.click = stroke.is_down.then_some(Stroke {
                is_down: false,
                ..stroke
            });
            return Some(stroke);
        }
        let stroke = self.machine.poll()?;
        self.changes_level |= stroke.key == LEVEL_KEY && stroke.is_down;
        Some(stroke)
    }
}

impl<M: Machine, P> Audio for Cabinet<M, P> {
    fn play(&mut self, cue: Cue) {
        self.machine.play(cue);
    }

    fn toggle_music(&mut self) {
        self.machine.toggle_music();
    }
}

/// Nothing is kept: every opponent can be chosen, and the first is normal.
impl<M, P: Painter<M>> Saves for Cabinet<M, P> {
    fn load(&mut self) -> Progress {
        Progress {
            level: Level::Normal as u16,
            reached: P::STRONGEST as u16 + 1,
        }
    }
}
