//! What each key does.

use crate::room::Room;
use crate::square::terrain_of;
use crate::stage::Stage;
use bytecell::map::{Run, Size};
use core::ops::Range;

/// A key, as every front end has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    Backspace,
    Escape,
    Tab,
    /// ASCII, with letters in lower case.
    Plain(u8),
    /// The same with Ctrl.
    Control(u8),
}

/// What would drop unsaved work, and waits for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// About every stage. Y quits, and X saves first.
    Quit,
    /// About the current stage. Y loads.
    Load,
}

/// What came of a key. A range is of the current stage's cells, which may have changed. It is the
/// whole map, or begins at the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Reply<E> {
    /// At most the cursor, the brush or the choice of stage has changed.
    Quiet,
    Changed(Range<usize>),
    Undone(Range<usize>),
    Redone(Range<usize>),
    NothingToUndo,
    NothingToRedo,
    Saved,
    Loaded,
    Asks(Question),
    /// A stage was not saved or loaded, and is as it was.
    Failed(E),
    Quit,
}

/// Where stages are kept. They are counted from 0.
pub trait Files<R: Room> {
    /// Why that went wrong.
    type Error;

    /// Replaces a stage's files, or leaves them as they were.
    fn save(&mut self, index: usize, stage: &Stage<R>) -> Result<(), Self::Error>;

    /// Replaces a stage, or leaves it as it was.
    fn load(&mut self, index: usize, stage: &mut Stage<R>) -> Result<(), Self::Error>;
}

/// What is the same for all stages.
#[derive(Clone, Debug, Default)]
pub struct Editor {
    current: usize,
    brush: u8,
    question: Option<Question>,
}

impl Editor {
    /// An editor that begins with this stage.
    pub fn at(current: usize) -> Self {
        Self {
            current,
            ..Self::default()
        }
    }

    /// The stage being edited.
    pub fn current(&self) -> usize {
        self.current
    }

    /// The terrain that the fills use.
    pub fn brush(&self) -> u8 {
        self.brush
    }

    /// Whether a question is about unsaved work in a stage.
    pub fn risks<R: Room>(&self, question: Question, index: usize, stage: &Stage<R>) -> bool {
        (question == Question::Quit || index == self.current) && stage.is_unsaved()
    }

    /// Takes a key. The stages must be the same each time, and there must be one at least.
    pub fn press<R: Room, F: Files<R>>(
        &mut self,
        key: Key,
        stages: &mut [Stage<R>],
        files: &mut F,
    ) -> Reply<F::Error> {
        let outcome = match (self.question.take(), key) {
            (Some(Question::Quit), Key::Plain(b'y')) => Ok(Reply::Quit),
            (Some(Question::Quit), Key::Plain(b'x')) => (stages.iter_mut().enumerate())
                .filter(|(_, stage)| stage.is_unsaved())
                .try_for_each(|(index, stage)| save(index, stage, files))
                .map(|()| Reply::Quit),
            (Some(Question::Load), Key::Plain(b'y')) => self.load(stages, files),
            (Some(_), _) => Ok(Reply::Quiet),
            (None, Key::Escape | Key::Control(b'c' | b'q')) => {
                Ok(self.ask(Question::Quit, stages).unwrap_or(Reply::Quit))
            }
            (None, Key::Plain(b'l')) => match self.ask(Question::Load, stages) {
                Some(question) => Ok(question),
                None => self.load(stages, files),
            },
            (None, Key::Plain(b'x') | Key::Control(b's')) => {
                save(self.current, &mut stages[self.current], files).map(|()| Reply::Saved)
            }
            (None, Key::Plain(b'+' | b'=')) => {
                self.current = after(self.current, stages.len());
                Ok(Reply::Quiet)
            }
            (None, Key::Plain(b'-')) => {
                self.current = before(self.current, stages.len());
                Ok(Reply::Quiet)
            }
            (None, key) => Ok(self.draw(key, &mut stages[self.current])),
        };
        outcome.unwrap_or_else(Reply::Failed)
    }

    #[inline(never)]
    fn draw<R: Room, E>(&mut self, key: Key, stage: &mut Stage<R>) -> Reply<E> {
        let cells = match key {
            Key::Backspace | Key::Control(b'z') => {
                return stage.undo().map_or(Reply::NothingToUndo, Reply::Undone);
            }
            Key::Control(b'y') => return stage.redo().map_or(Reply::NothingToRedo, Reply::Redone),
            Key::Plain(b' ') => return Reply::Changed(stage.toggle()),
            Key::Plain(b'e') => stage.rest_of_row(),
            Key::Plain(b'q') => stage.all(),
            Key::Plain(letter) => {
                let Some(terrain) = terrain_of(letter) else {
                    return Reply::Quiet;
                };
                self.brush = terrain;
                stage.under_cursor()
            }
            Key::Tab => {
                self.brush = (self.brush + 1) % Run::TYPES;
                return Reply::Quiet;
            }
            key => {
                steer(key, stage);
                return Reply::Quiet;
            }
        };
        let changed = stage.paint(cells, self.brush);
        changed.map_or(Reply::Quiet, Reply::Changed)
    }

    /// Nothing, if no work is at risk.
    fn ask<R: Room, E>(&mut self, question: Question, stages: &[Stage<R>]) -> Option<Reply<E>> {
        let mut stages = stages.iter().enumerate();
        stages.find(|(index, stage)| self.risks(question, *index, stage))?;
        self.question = Some(question);
        Some(Reply::Asks(question))
    }

    fn load<R: Room, F: Files<R>>(
        &self,
        stages: &mut [Stage<R>],
        files: &mut F,
    ) -> Result<Reply<F::Error>, F::Error> {
        files.load(self.current, &mut stages[self.current])?;
        Ok(Reply::Loaded)
    }
}

fn save<R: Room, F: Files<R>>(
    index: usize,
    stage: &mut Stage<R>,
    files: &mut F,
) -> Result<(), F::Error> {
    files.save(index, stage).map(|()| stage.note_saved())
}

/// Moves the cursor, wrapping round.
fn steer<R: Room>(key: Key, stage: &mut Stage<R>) {
    let (Size { width, height }, (x, y)) = (stage.size(), stage.cursor());
    let (width, height) = (usize::from(width), usize::from(height));
    let (mut x, mut y) = (usize::from(x), usize::from(y));
    match key {
        Key::Up => y = before(y, height),
        Key::Down => y = after(y, height),
        Key::Left => x = before(x, width),
        Key::Right => x = after(x, width),
        Key::Home => x = 0,
        Key::End => x = width - 1,
        _ => {}
    }
    stage.move_to(x as u16, y as u16);
}

fn after(index: usize, count: usize) -> usize {
    if index + 1 == count { 0 } else { index + 1 }
}

fn before(index: usize, count: usize) -> usize {
    index.checked_sub(1).unwrap_or(count - 1)
}
