//! Walks along one line of source, passing over comments.

use crate::diagnostic::{Log, Span, lower, warning};
use crate::limits;

/// A piece of source text.
#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Word<'_> {
    /// The text in lower case.
    pub fn key(&self) -> String {
        lower(self.text)
    }
}

pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

pub(crate) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A place in the current line, and the comments that are open there.
pub(crate) struct Cursor<'a> {
    /// The whole line, and where it starts.
    line: (&'a str, usize),
    rest: &'a str,
    at: usize,
    open_comments: Vec<usize>,
    passed_comment: bool,
}

impl<'a> Cursor<'a> {
    pub fn new() -> Self {
        Self {
            line: ("", 0),
            rest: "",
            at: 0,
            open_comments: Vec::new(),
            passed_comment: false,
        }
    }

    /// Moves to a line that starts at byte `at` of the source.
    pub fn start_line(&mut self, line: &'a str, at: usize) {
        (self.line, self.rest, self.at) = ((line, at), line, at);
        self.passed_comment = !self.open_comments.is_empty();
    }

    /// A cursor at the start of this line that takes no notice of the comments open there.
    /// PuzzleScript reads a rule so.
    pub fn rewound(&self) -> Self {
        let mut cursor = Self::new();
        cursor.start_line(self.line.0, self.line.1);
        cursor.take_while(|c| c == '(');
        cursor
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Whether this line has had a comment so far.
    pub fn passed_comment(&self) -> bool {
        self.passed_comment
    }

    /// The outermost `(` that is still open.
    pub fn open_comment(&self) -> Option<Span> {
        self.open_comments.first().map(|&at| at..at + 1)
    }

    /// Passes spaces and comments, and says whether the line has more to read.
    pub fn more(&mut self, log: &mut Log) -> bool {
        while !log.stopped() {
            if self.open_comments.is_empty() {
                self.take_while(is_space);
            } else {
                self.take_while(|c| c != '(' && c != ')');
            }
            if let Some(open) = self.eat("(") {
                self.passed_comment = true;
                self.open_comments.push(open.start);
                let depth = self.open_comments.len();
                log.within(depth, limits::COMMENT_DEPTH, "nested comments", &open);
            } else if let Some(close) = self.eat(")") {
                if self.open_comments.pop().is_none() {
                    log.add(warning("this `)` closes no comment").at(&close));
                }
            } else {
                return !self.rest.is_empty();
            }
        }
        false
    }

    pub fn span_ahead(&self, bytes: usize) -> Span {
        self.at..self.at + bytes
    }

    pub fn take(&mut self, bytes: usize) -> Word<'a> {
        let (text, rest) = self.rest.split_at(bytes);
        let span = self.span_ahead(bytes);
        (self.rest, self.at) = (rest, span.end);
        Word { text, span }
    }

    pub fn take_char(&mut self) -> Word<'a> {
        self.take(self.rest.chars().next().map_or(0, char::len_utf8))
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Word<'a> {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    /// Whether the rest starts with `prefix`, in any letter case.
    pub fn sees(&self, prefix: &str) -> bool {
        let start = self.rest.get(..prefix.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    }

    pub fn eat(&mut self, prefix: &str) -> Option<Span> {
        self.sees(prefix).then(|| self.take(prefix.len()).span)
    }

    /// The letters, digits and underscores that come next.
    pub fn peek_name(&self) -> &'a str {
        self.rest.split(|c| !is_name_char(c)).next().unwrap_or("")
    }

    /// A name or, where there is none, whatever stands in its place.
    pub fn name_or_junk(&mut self) -> Word<'a> {
        match self.peek_name().len() {
            0 => self.token(),
            length => self.take(length),
        }
    }

    /// Everything up to a space or a comment.
    pub fn token(&mut self) -> Word<'a> {
        self.take_while(|c| !is_space(c) && c != '(' && c != ')')
    }

    /// Everything up to a comment, trimmed.
    pub fn until_comment(&mut self) -> Word<'a> {
        self.trimmed(|c| c != '(')
    }

    /// The rest of the line, trimmed. Brackets in it start no comment.
    pub fn until_end(&mut self) -> Word<'a> {
        self.trimmed(|_| true)
    }

    /// Drops the rest of the line, keeping track of its comments.
    pub fn skip_line(&mut self, log: &mut Log) {
        while self.more(log) {
            self.until_comment();
        }
    }

    fn trimmed(&mut self, wanted: impl Fn(char) -> bool) -> Word<'a> {
        self.take_while(is_space);
        let Word { text, span } = self.take_while(wanted);
        let text = text.trim_end_matches(is_space);
        let span = span.start..span.start + text.len();
        Word { text, span }
    }
}
