//! A terminal editor for text maps.

mod stage;
mod view;

use crate::map::terrain_of;
use crate::{Error, Map, files};
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use stage::Stage;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

/// How many stages a folder offers.
const FOLDER_STAGES: u8 = 8;

/// Replaces a file, or says why it cannot.
pub type Write = fn(&Path, &[u8]) -> Result<(), String>;

/// What would drop unsaved work, and waits for an answer.
#[derive(Clone, Copy)]
enum Question {
    Quit,
    Reload,
}

/// The editor, apart from any terminal: it takes keys and draws frames.
pub struct Editor {
    stages: Vec<Stage>,
    current: usize,
    /// The terrain last painted, which the fills use.
    brush: u8,
    question: Option<Question>,
    status: String,
    write: Write,
}

impl Editor {
    /// Each path is a stage, and a folder is `stage1.txt` to `stage8.txt` in it. A file that
    /// does not exist begins as `blank`.
    pub fn open(paths: &[PathBuf], blank: &Map, write: Write) -> Result<Self, Error> {
        let expand = |path: &PathBuf| match path.is_dir() {
            true => (1..=FOLDER_STAGES)
                .map(|number| path.join(format!("stage{number}.txt")))
                .collect(),
            false => vec![path.clone()],
        };
        let paths: Vec<_> = paths.iter().flat_map(expand).collect();
        if paths.is_empty() {
            return Err(Error::new("name a map to edit"));
        }
        files::ensure_distinct(paths.iter().map(PathBuf::as_path))?;
        let stages = paths
            .into_iter()
            .map(|path| Stage::open(path, blank))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            stages,
            current: 0,
            brush: 0,
            question: None,
            status: String::new(),
            write,
        })
    }

    /// Takes a key, and breaks when it is time to quit.
    pub fn press(&mut self, key: KeyEvent) -> ControlFlow<()> {
        self.status.clear();
        let code = match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        if let Some(question) = self.question.take() {
            return if is_control {
                Continue(())
            } else {
                self.answer(question, code)
            };
        }
        let (count, brush) = (self.stages.len(), self.brush);
        let stage = &mut self.stages[self.current];
        let (cursor, (x, _)) = (stage.cursor, stage.place());
        let row_end = cursor - x + stage.width();
        match (code, is_control) {
            (KeyCode::Esc, _) | (KeyCode::Char('c' | 'q'), true) => {
                return self.ask(Question::Quit);
            }
            (KeyCode::Char('l'), false) => return self.ask(Question::Reload),
            (KeyCode::Char('x'), false) | (KeyCode::Char('s'), true) => {
                self.status = stage
                    .save(self.write)
                    .map_or_else(|error| error.to_string(), |()| "Saved.".into());
            }
            (KeyCode::Backspace, _) | (KeyCode::Char('z'), true) => {
                self.status = stage
                    .undo()
                    .map_or("Nothing to undo.", |()| "Undone.")
                    .into();
            }
            (KeyCode::Char('y'), true) => {
                self.status = stage
                    .redo()
                    .map_or("Nothing to redo.", |()| "Redone.")
                    .into()
            }
            (KeyCode::Up, _) => stage.step(0, -1),
            (KeyCode::Down, _) => stage.step(0, 1),
            (KeyCode::Left, _) => stage.step(-1, 0),
            (KeyCode::Right, _) => stage.step(1, 0),
            (KeyCode::Home, _) => stage.cursor = cursor - x,
            (KeyCode::End, _) => stage.cursor = row_end - 1,
            (KeyCode::Char('+' | '='), _) => self.current = (self.current + 1) % count,
            (KeyCode::Char('-'), _) => self.current = (self.current + count - 1) % count,
            (KeyCode::Char(' '), false) => {
                stage.change(cursor..cursor + 1, |square| square.is_blocked ^= true)
            }
            (KeyCode::Char('e'), false) => {
                stage.change(cursor..row_end, |square| square.terrain = brush)
            }
            (KeyCode::Char('q'), false) => {
                stage.change(0..stage.map.squares.len(), |square| square.terrain = brush)
            }
            (KeyCode::Char(letter), false) => {
                if let Some(terrain) = terrain_of(letter) {
                    self.brush = terrain;
                    stage.change(cursor..cursor + 1, |square| square.terrain = terrain);
                }
            }
            _ => {}
        }
        Continue(())
    }

    /// The stages whose work a question is about.
    fn at_risk(&self, question: Question) -> Vec<usize> {
        let is_meant = |index| matches!(question, Question::Quit) || index == self.current;
        (0..self.stages.len())
            .filter(|&index| is_meant(index) && self.stages[index].is_unsaved())
            .collect()
    }

    fn ask(&mut self, question: Question) -> ControlFlow<()> {
        let numbers: Vec<_> = self
            .at_risk(question)
            .iter()
            .map(|index| (index + 1).to_string())
            .collect();
        if numbers.is_empty() {
            return self.answer(question, KeyCode::Char('y'));
        }
        let choices = match question {
            Question::Quit => "Y drops it and quits, X saves and quits, N stays.",
            Question::Reload => "Y drops it and loads the file, N stays.",
        };
        self.status = format!("Unsaved work in stage {}. {choices}", numbers.join(", "));
        self.question = Some(question);
        Continue(())
    }

    fn answer(&mut self, question: Question, code: KeyCode) -> ControlFlow<()> {
        let outcome = match (question, code) {
            (Question::Quit, KeyCode::Char('y')) => Ok(Break(())),
            (Question::Quit, KeyCode::Char('x')) => self
                .at_risk(question)
                .into_iter()
                .try_for_each(|index| self.stages[index].save(self.write))
                .map(Break),
            (Question::Reload, KeyCode::Char('y')) => {
                self.stages[self.current].reload().map(Continue)
            }
            _ => Ok(Continue(())),
        };
        outcome.unwrap_or_else(|error| {
            self.status = error.to_string();
            Continue(())
        })
    }
}
