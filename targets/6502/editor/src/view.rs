//! What the editor shows. Each stage's screen is kept up to date, so a key redraws little.

use crate::drive::Fault;
use crate::memory::{Stage, Stages};
use crate::screen::{self, BELOW_MAP, COLUMNS, Screen};
use bytecell::map::Run;
use bytecell_editor::{Editor, Question, Reply, STAGES, Square};
use core::ops::Range;

const HEADING: &[u8; COLUMNS] = b"Stage 1 of 8                  x  0  y  0";
const STAGE_NUMBER: usize = 6;
const UNSAVED: usize = 13;
/// The places of numbers' last digits.
const COLUMN: usize = 33;
const ROW: usize = 39;

const FIGURES: &[u8; COLUMNS] = b"             runs   0 bytes,   0 blocked";
const RUN_BYTES: usize = BELOW_MAP + 20;
const BLOCKED: usize = BELOW_MAP + 31;

const MESSAGE: usize = BELOW_MAP + COLUMNS;
const HELP: &[u8; 2 * COLUMNS] = b"SPACE block  E row   Q all   DEL undo   \
                                   + - stage    X save  L load  STOP quit  ";

/// Why a stage was not saved or loaded.
#[derive(Clone, Copy)]
pub struct Failure {
    pub index: usize,
    pub was_saving: bool,
    pub fault: Fault,
}

/// What a stage's screen shows that is not the stage's own.
#[derive(Clone, Copy)]
struct Page {
    brush: u8,
    has_message: bool,
    is_unsaved: bool,
}

pub struct View {
    shown: usize,
    screen: Screen,
    pages: [Page; STAGES as usize],
}

impl View {
    pub fn new() -> Self {
        let page = Page {
            brush: 0,
            has_message: false,
            is_unsaved: false,
        };
        Self {
            shown: 0,
            screen: Screen::of(0),
            pages: [page; _],
        }
    }

    fn show(&mut self, index: usize) {
        (self.shown, self.screen) = (index, Screen::of(index));
        self.screen.show();
    }

    fn page(&mut self) -> &mut Page {
        &mut self.pages[self.shown % STAGES as usize]
    }

    /// Shows a stage for the first time.
    pub fn open(&mut self, index: usize, stage: &mut Stage) {
        self.show(index);
        self.screen.write(0, HEADING);
        self.screen.put(STAGE_NUMBER, digit(index));
        self.screen.write(BELOW_MAP, FIGURES);
        for terrain in 0..Run::TYPES {
            self.mark_brush(terrain, terrain == 0);
        }
        self.screen.write(MESSAGE, HELP);
        self.redraw(stage, stage.all());
        screen::put_cursor(0, 0);
    }

    /// Catches up with the choice of stage, the brush, the cursor and what is saved.
    #[inline(never)]
    pub fn follow(&mut self, editor: &Editor, stages: &Stages) {
        if editor.current() != self.shown {
            self.show(editor.current());
        }
        let stage = &stages[self.shown];
        let (x, y) = stage.cursor();
        screen::put_cursor(x as u8, y as u8);
        self.number(COLUMN, 2, x.into());
        self.number(ROW, 2, y.into());
        let old = core::mem::replace(&mut self.page().brush, editor.brush());
        if old != editor.brush() {
            self.mark_brush(old, false);
            self.mark_brush(editor.brush(), true);
        }
        match (self.page().is_unsaved, stage.is_unsaved()) {
            (false, true) => self.screen.write(UNSAVED, b"(unsaved)"),
            (true, false) => self.screen.write(UNSAVED, b"         "),
            _ => {}
        }
        self.page().is_unsaved = stage.is_unsaved();
    }

    #[inline(never)]
    fn mark_brush(&self, terrain: u8, is_brush: bool) {
        let at = BELOW_MAP + usize::from(terrain);
        self.screen.put_square(at, Square::new(terrain, is_brush));
    }

    #[inline(never)]
    pub fn report(&mut self, reply: Reply<Failure>, editor: &Editor, stages: &mut Stages) {
        let stage = &mut stages[self.shown];
        match reply {
            Reply::Quiet | Reply::Quit => {}
            Reply::Changed(cells) | Reply::Undone(cells) | Reply::Redone(cells) => {
                self.redraw(stage, cells);
            }
            Reply::NothingToUndo => self.say(b"Nothing to undo.", b""),
            Reply::NothingToRedo => self.say(b"Nothing to redo.", b""),
            Reply::Saved => self.say(b"Saved.", b""),
            Reply::Loaded => {
                self.redraw(stage, stage.all());
                self.say(b"Loaded.", b"");
            }
            Reply::Asks(question) => self.ask(question, editor, stages),
            Reply::Failed(failure) => self.explain(failure),
        }
    }

    #[inline(never)]
    pub fn redraw(&self, stage: &mut Stage, cells: Range<usize>) {
        // Any other change begins at the cursor.
        let (x, y) = if cells.start == 0 {
            (0, 0)
        } else {
            stage.cursor()
        };
        self.screen
            .draw((x as u8, y as u8), &stage.squares()[cells]);
        self.number(RUN_BYTES, 3, stage.run_bytes());
        self.number(BLOCKED, 3, stage.blocked());
    }

    fn ask(&mut self, question: Question, editor: &Editor, stages: &Stages) {
        const LEAD: &[u8] = b"Unsaved work in stage";
        let choices: &[u8] = match question {
            Question::Quit => b"Y drops it, X saves and quits, N stays.",
            Question::Load => b"Y drops it and loads, N stays.",
        };
        self.say(LEAD, choices);
        let mut at = MESSAGE + LEAD.len();
        for (index, stage) in stages.iter().enumerate() {
            if editor.risks(question, index, stage) {
                self.screen.put(at + 1, digit(index));
                at += 2;
            }
        }
        self.screen.put(at, b'.');
    }

    #[inline(never)]
    pub fn explain(&mut self, failure: Failure) {
        const OTHER: &[u8] = b"the drive gives error   .";
        let outcome: &[u8] = match failure.was_saving {
            true => b"Stage   is not saved:",
            false => b"Stage   is not loaded:",
        };
        let cause: &[u8] = match failure.fault {
            Fault::NoDrive => b"no drive answers.",
            Fault::NoDisk => b"there is no disk in the drive.",
            Fault::Protected => b"the disk is protected.",
            Fault::Full => b"the disk is full.",
            Fault::NotFound => b"it is not on this disk.",
            Fault::Damaged if failure.was_saving => b"the disk did not keep it.",
            Fault::Damaged => b"its files are damaged.",
            Fault::Other(_) => OTHER,
        };
        self.say(outcome, cause);
        self.screen
            .put(MESSAGE + STAGE_NUMBER, digit(failure.index));
        if let Fault::Other(status) = failure.fault {
            self.number(MESSAGE + COLUMNS + OTHER.len() - 2, 2, status.into());
        }
    }

    /// Shows two lines in the place of the help, until the next key in this stage.
    #[inline(never)]
    pub fn say(&mut self, first: &[u8], second: &[u8]) {
        self.screen.blank(MESSAGE, HELP.len());
        self.screen.write(MESSAGE, first);
        self.screen.write(MESSAGE + COLUMNS, second);
        self.page().has_message = true;
    }

    #[inline(never)]
    pub fn dismiss(&mut self) {
        if core::mem::take(&mut self.page().has_message) {
            self.screen.write(MESSAGE, HELP);
        }
    }

    /// Writes a number that ends at `last`, in two or three places. The 6502 subtracts sooner than
    /// it divides.
    #[inline(never)]
    fn number(&self, last: usize, places: u8, mut value: usize) {
        let (mut hundreds, mut tens) = (0, 0);
        while value >= 100 {
            (value, hundreds) = (value - 100, hundreds + 1);
        }
        let mut units = value as u8;
        while units >= 10 {
            (units, tens) = (units - 10, tens + 1);
        }
        let shown = |digit: u8, is_leading: bool| if is_leading { b' ' } else { b'0' + digit };
        self.screen.put(last, shown(units, false));
        self.screen.put(last - 1, shown(tens, hundreds | tens == 0));
        if places == 3 {
            self.screen.put(last - 2, shown(hundreds, hundreds == 0));
        }
    }
}

/// A stage's number, as people count.
fn digit(index: usize) -> u8 {
    b'1' + index as u8
}
