//! Reads PuzzleScript source into a [`model::Game`], with diagnostics.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! ```
//! let reading = bytecell_puzzlescript::read(b"titel Lost");
//! assert!(reading.game.is_none());
//! assert!(reading.render("lost.txt", false).contains("did you mean `title`?"));
//! ```
//!
//! The work goes in four stages: `decode` turns a file into text, `parse`
//! reads it line by line, `expand` turns each rule into its variants, and
//! `assemble` joins the rest. What is an error and what only a warning follows
//! the official compiler, because games in the wild depend on its leniency.
//!
//! [`sokoban`] reads a collection of Sokoban levels into the same model.

mod assemble;
mod color;
mod cursor;
mod decode;
mod diagnostic;
mod expand;
mod forks;
pub mod limits;
pub mod model;
mod names;
mod parse;
mod render;
pub mod sokoban;

use diagnostic::Log;
pub use diagnostic::{Diagnostic, Severity, Verdict};
pub use render::terminal_safe;

/// What came of reading a source.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The game, unless an error stands in its way.
    pub game: Option<model::Game>,
    /// In the order of their lines; those without one come last.
    pub diagnostics: Vec<Diagnostic>,
    /// The decoded source, its lines ended by `\n`.
    pub text: String,
}

/// Reads a game's text, or the HTML file that PuzzleScript's editor exports.
pub fn read(source: &[u8]) -> Reading {
    read_with(source, false)
}

/// As [`read`], but gives the game that the official engine plays despite its errors, if it plays
/// one. Each error then has its [remedy](field@Diagnostic::remedy).
pub fn read_despite_errors(source: &[u8]) -> Reading {
    read_with(source, true)
}

fn read_with(source: &[u8], is_lenient: bool) -> Reading {
    let (text, fault) = decode::decode(source);
    let mut log = Log::new(&text);
    log.is_lenient = is_lenient;
    let game = match fault {
        Some(fault) => {
            log.add(fault);
            None
        }
        None => assemble::assemble(parse::parse(&text, &mut log), &mut log),
    };
    log.check_patience();
    Reading {
        game: game.filter(|_| !log.has_errors()),
        diagnostics: log.finish(),
        text,
    }
}

impl Reading {
    /// The worst that was found.
    pub fn verdict(&self) -> Verdict {
        match self.diagnostics.iter().map(|d| d.severity).max() {
            None => Verdict::Ok,
            Some(Severity::Warning) => Verdict::Warning,
            Some(Severity::Error) => Verdict::Error,
        }
    }

    /// The distinct lines with an error, ascending; 0 stands for no line.
    pub fn error_lines(&self) -> Vec<usize> {
        self.lines_with(Severity::Error)
    }

    /// The distinct lines with a warning, ascending; 0 stands for no line.
    pub fn warning_lines(&self) -> Vec<usize> {
        self.lines_with(Severity::Warning)
    }

    /// Adds a later stage's finding about a whole source line, counting from
    /// 1, or about no line in particular for 0. An error takes the game away.
    pub fn report(&mut self, severity: Severity, line: usize, message: &str, help: Option<&str>) {
        let mut diagnostic = Diagnostic::new(severity, message.to_owned());
        diagnostic.help = help.map(str::to_owned);
        let mut log = Log::new(&self.text);
        diagnostic.span = log.span_of_line(line);
        log.add(diagnostic);
        self.diagnostics.extend(log.finish());
        diagnostic::sort(&mut self.diagnostics);
        if severity == Severity::Error {
            self.game = None;
        }
    }

    /// Every diagnostic as text for a terminal, or nothing if there is none.
    pub fn render(&self, path: &str, color: bool) -> String {
        render::render(&self.text, &self.diagnostics, path, color)
    }

    fn lines_with(&self, severity: Severity) -> Vec<usize> {
        let matching = self.diagnostics.iter().filter(|d| d.severity == severity);
        let mut lines: Vec<_> = matching.map(|d| d.line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}
