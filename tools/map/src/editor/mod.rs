//! The terminal's front end of `bytecell-editor`, for text maps.

mod stages;
mod view;

use crate::{Error, Map, files};
use bytecell_editor::{Key, Question, Reply, STAGES};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
pub use stages::Write;
use stages::{Stage, TextFile, TextFiles};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;
use view::View;

/// The editor, apart from any terminal: it takes keys and draws frames.
pub struct Editor {
    core: bytecell_editor::Editor,
    stages: Vec<Stage>,
    files: TextFiles,
    run_bytes: usize,
    status: String,
}

impl Editor {
    /// Each path is a stage, and a folder is `stage1.txt` to `stage8.txt` in it. A file that
    /// does not exist begins as `blank`.
    pub fn open(paths: &[PathBuf], blank: &Map, write: Write) -> Result<Self, Error> {
        let expand = |path: &PathBuf| match path.is_dir() {
            true => (1..=STAGES).map(|it| files::stage_in(path, it)).collect(),
            false => vec![path.clone()],
        };
        let paths: Vec<_> = paths.iter().flat_map(expand).collect();
        if paths.is_empty() {
            return Err(Error::new("name a map to edit"));
        }
        files::ensure_distinct(paths.iter().map(PathBuf::as_path))?;
        let all = paths.into_iter().map(|path| TextFile::open(path, blank));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        let mut stages: Vec<_> = all.iter().map(|file| stages::stage(&file.map)).collect();
        Ok(Self {
            core: bytecell_editor::Editor::default(),
            run_bytes: stages[0].run_bytes(),
            stages,
            files: TextFiles { all, write },
            status: String::new(),
        })
    }

    /// Takes a key, and breaks when it is time to quit.
    pub fn press(&mut self, event: KeyEvent) -> ControlFlow<()> {
        self.status = match self
            .core
            .press(key(event), &mut self.stages, &mut self.files)
        {
            Reply::Quit => return Break(()),
            Reply::Quiet | Reply::Changed(_) => String::new(),
            Reply::Undone(_) => "Undone.".into(),
            Reply::Redone(_) => "Redone.".into(),
            Reply::NothingToUndo => "Nothing to undo.".into(),
            Reply::NothingToRedo => "Nothing to redo.".into(),
            Reply::Saved => "Saved.".into(),
            Reply::Loaded => "Loaded.".into(),
            Reply::Asks(question) => self.wording(question),
            Reply::Failed(error) => error.to_string(),
        };
        self.run_bytes = self.stages[self.core.current()].run_bytes();
        Continue(())
    }

    /// Draws everything.
    pub fn draw(&self, frame: &mut Frame) {
        let current = self.core.current();
        let view = View {
            stage: &self.stages[current],
            path: &self.files.all[current].path,
            number: (current + 1, self.stages.len()),
            brush: self.core.brush(),
            run_bytes: self.run_bytes,
            status: &self.status,
        };
        view.draw(frame);
    }

    fn wording(&self, question: Question) -> String {
        let numbers: Vec<_> = (self.stages.iter().enumerate())
            .filter(|&(index, stage)| self.core.risks(question, index, stage))
            .map(|(index, _)| (index + 1).to_string())
            .collect();
        let choices = match question {
            Question::Quit => "Y drops it and quits, X saves and quits, N stays.",
            Question::Load => "Y drops it and loads the file, N stays.",
        };
        format!("Unsaved work in stage {}. {choices}", numbers.join(", "))
    }
}

fn key(event: KeyEvent) -> Key {
    /// It does nothing, but says no to a question.
    const OTHER: u8 = b'?';
    let ascii = |letter: char| u8::try_from(letter.to_ascii_lowercase()).unwrap_or(OTHER);
    match event.code {
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Esc => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Char(letter) if event.modifiers.contains(KeyModifiers::CONTROL) => {
            Key::Control(ascii(letter))
        }
        KeyCode::Char(letter) => Key::Plain(ascii(letter)),
        _ => Key::Plain(OTHER),
    }
}
