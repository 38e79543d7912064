//! Errors and warnings, and the log that gathers them.

use std::fmt;
use std::ops::Range;

use crate::limits;

/// A range of bytes in the decoded source, within one line.
pub(crate) type Span = Range<usize>;

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The game plays, though perhaps not as its author meant.
    Warning,
    /// The game cannot be played, unless it is read despite its errors and this has a remedy.
    Error,
}

/// The worst finding about a source. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verdict {
    Ok,
    Warning,
    Error,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One finding. Its texts quote the source as it is, so pass them through
/// [`terminal_safe`](crate::terminal_safe) before printing them yourself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the game can still be played.
    pub severity: Severity,
    /// Its line, counting from 1, or 0 if it has none.
    pub line: usize,
    /// The bytes of [`Reading::text`](crate::Reading::text) at fault.
    pub span: Option<Range<usize>>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// What was done about an error, in a game that is read despite its errors.
    pub remedy: Option<&'static str>,
    /// How many errors the official compiler counts for it.
    weight: usize,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: String) -> Self {
        Self {
            severity,
            line: 0,
            span: None,
            message,
            help: None,
            remedy: None,
            weight: 1,
        }
    }

    pub(crate) fn at(mut self, span: &Span) -> Self {
        self.span = Some(span.clone());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Says how the official engine plays on after this error. The caller does the same.
    pub(crate) fn remedy(mut self, remedy: &'static str) -> Self {
        self.remedy = Some(remedy).filter(|_| self.severity == Severity::Error);
        self
    }

    /// For an error that the official compiler reports several times over, or not by itself.
    pub(crate) fn counting(mut self, errors: usize) -> Self {
        self.weight = errors;
        self
    }

    /// Suggests the candidate nearest to a misspelt `word`, if any is near.
    pub(crate) fn suggest<'a>(
        self,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let length = word.chars().count();
        if !(3..=QUOTE_LENGTH).contains(&length) {
            return self;
        }
        let (word, reach) = (lower(word), (length / 3).min(3));
        let nearest = candidates
            .into_iter()
            .filter(|c| c.len().abs_diff(word.len()) <= 2 * reach)
            .take(SUGGESTION_CANDIDATES)
            .map(|c| (strsim::osa_distance(&word, &lower(c)), c))
            .filter(|&(distance, _)| distance <= reach)
            .min_by_key(|&(distance, _)| distance);
        match nearest {
            Some((_, name)) => self.help(format!("did you mean {}?", quote(name))),
            None => self,
        }
    }
}

/// Remedies that many errors share.
pub(crate) mod remedy {
    pub const LINE: &str = "the line is ignored";
    pub const REST_OF_LINE: &str = "the rest of the line is ignored";
    pub const RULE: &str = "the rule is ignored";
    pub const WORD: &str = "the word is ignored";
}

/// The characters of source text that a message quotes.
const QUOTE_LENGTH: usize = 40;
/// The official engine plays a game with at most this many errors.
const MAX_ERRORS_IN_PLAY: usize = 5;
/// Keeps a source full of long, unknown names quick to refuse.
const SUGGESTION_CANDIDATES: usize = 1_000;

pub(crate) fn error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Severity::Error, message.into())
}

pub(crate) fn warning(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Severity::Warning, message.into())
}

/// Source text in backticks, cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTE_LENGTH) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// The form in which names and keywords are compared.
pub(crate) fn lower(text: &str) -> String {
    text.to_lowercase()
}

pub(crate) fn sort(diagnostics: &mut [Diagnostic]) {
    diagnostics.sort_by_key(|d| (d.line == 0, d.line));
}

/// Gathers diagnostics, and says when there is no use in going on.
pub(crate) struct Log<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    mentions: usize,
    stopped: bool,
    /// Errors with a remedy do not stand in the game's way.
    pub is_lenient: bool,
}

impl<'a> Log<'a> {
    pub fn new(text: &'a str) -> Self {
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        Self {
            text,
            line_starts: std::iter::once(0).chain(later_lines).collect(),
            errors: Vec::new(),
            warnings: Vec::new(),
            mentions: 0,
            stopped: false,
            is_lenient: false,
        }
    }

    /// The line of a span, counting from 1.
    pub fn line(&self, span: &Span) -> usize {
        self.line_starts.partition_point(|&at| at <= span.start)
    }

    /// A line without its indentation.
    pub fn span_of_line(&self, line: usize) -> Option<Span> {
        let start = *self.line_starts.get(line.checked_sub(1)?)?;
        let text = self.text[start..].split('\n').next()?.trim_end();
        Some(start + text.len() - text.trim_start().len()..start + text.len())
    }

    pub fn quote(&self, span: &Span) -> String {
        quote(&self.text[span.clone()])
    }

    /// Records a finding, unless its line has the same one already.
    pub fn add(&mut self, mut diagnostic: Diagnostic) {
        diagnostic.line = diagnostic.span.as_ref().map_or(0, |span| self.line(span));
        diagnostic.remedy = diagnostic.remedy.filter(|_| self.is_lenient);
        let list = match diagnostic.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        let same = |d: &Diagnostic| d.line == diagnostic.line && d.message == diagnostic.message;
        if !self.stopped && list.len() < limits::DIAGNOSTICS && !list.iter().any(same) {
            list.push(diagnostic);
        }
        self.stopped |= self.errors.len() == limits::DIAGNOSTICS;
    }

    /// Whether `count` of `what` is within `limit`. If not, reading stops.
    pub fn within(&mut self, count: usize, limit: usize, what: &str, span: &Span) -> bool {
        if count > limit {
            self.stop(error(format!("too many {what}: the limit is {limit}")).at(span));
        }
        count <= limit
    }

    /// Counts objects against [`limits::MENTIONS`].
    pub fn mention(&mut self, objects: usize, span: &Span) -> bool {
        self.mentions += objects;
        let what = "objects once every name is spelt out";
        self.within(self.mentions, limits::MENTIONS, what, span)
    }

    /// Records an error after which nothing more is read.
    pub fn stop(&mut self, diagnostic: Diagnostic) {
        self.add(diagnostic);
        self.stopped = true;
    }

    pub fn stopped(&self) -> bool {
        self.stopped
    }

    /// Whether an error stands in the game's way.
    pub fn has_errors(&self) -> bool {
        self.errors.iter().any(|error| error.remedy.is_none())
    }

    /// Refuses a game with so many errors that the official engine does.
    pub fn check_patience(&mut self) {
        let errors: usize = self.errors.iter().map(|error| error.weight).sum();
        let fault = if errors > MAX_ERRORS_IN_PLAY {
            format!(
                "PuzzleScript counts {errors} errors here, and plays with at most {MAX_ERRORS_IN_PLAY}"
            )
        } else if errors != 0 && errors + self.warnings.len() > limits::DIAGNOSTICS {
            format!(
                "PuzzleScript plays with at most {} errors and warnings",
                limits::DIAGNOSTICS
            )
        } else {
            return;
        };
        // This comes even after reading has stopped.
        if !self.has_errors() {
            self.errors.push(error(fault));
        }
    }

    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.errors.append(&mut self.warnings);
        sort(&mut self.errors);
        self.errors
    }
}
