//! Reads the source line by line, one module for each section.
//!
//! A name must be defined above its use, so one pass is enough.

pub(crate) mod layers;
mod legend;
pub(crate) mod levels;
pub(crate) mod objects;
pub(crate) mod prelude;
pub(crate) mod rule;
pub(crate) mod rules;
pub(crate) mod sounds;
pub(crate) mod wins;

use crate::cursor::{Cursor, Word, is_space};
use crate::diagnostic::{Log, Span, error, quote, remedy};
use crate::forks::{self, Place};
use crate::names::Names;

/// Everything that the sections say.
#[derive(Default)]
pub(crate) struct Source<'a> {
    pub names: Names<'a>,
    pub prelude: prelude::Options<'a>,
    pub objects: objects::Objects<'a>,
    pub sounds: sounds::Sounds,
    pub layers: layers::Layers,
    pub rules: rules::Rules,
    pub wins: Vec<wins::Condition>,
    pub levels: levels::Levels,
    /// A comment that swallowed the rest of the file.
    pub unclosed_comment: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Prelude,
    Objects,
    Legend,
    Sounds,
    Layers,
    Rules,
    Wins,
    Levels,
    /// A fork's section, whose lines are passed over.
    Foreign,
}

const HEADINGS: [(&str, Section); 7] = [
    ("OBJECTS", Section::Objects),
    ("LEGEND", Section::Legend),
    ("SOUNDS", Section::Sounds),
    ("COLLISIONLAYERS", Section::Layers),
    ("RULES", Section::Rules),
    ("WINCONDITIONS", Section::Wins),
    ("LEVELS", Section::Levels),
];

pub(crate) fn parse<'a>(text: &'a str, log: &mut Log) -> Source<'a> {
    let mut parser = Parser {
        source: Source::default(),
        cursor: Cursor::new(),
        section: Section::Prelude,
        seen: [false; HEADINGS.len()],
    };
    let mut at = 0;
    for line in text.split('\n') {
        parser.cursor.start_line(line, at);
        at += line.len() + 1;
        if parser.cursor.more(log) {
            parser.line(text.get(at..).unwrap_or(""), log);
            parser.cursor.skip_line(log);
        } else {
            parser.empty_line(line, at - 1);
        }
        if log.stopped() {
            break;
        }
    }
    parser.source.unclosed_comment = parser.cursor.open_comment();
    parser.source
}

struct Parser<'a> {
    source: Source<'a>,
    cursor: Cursor<'a>,
    section: Section,
    seen: [bool; HEADINGS.len()],
}

impl Parser<'_> {
    /// Takes a line with nothing but spaces and comments, which ends at `end`.
    fn empty_line(&mut self, line: &str, end: usize) {
        let trimmed = line.trim_end_matches(is_space);
        if self.cursor.open_comment().is_some() {
            return;
        }
        if trimmed.is_empty() {
            self.source.objects.blank_line();
            self.source.levels.blank_line();
        } else if self.cursor.passed_comment() && trimmed.len() < line.len() {
            let spaces = end - (line.len() - trimmed.len())..end;
            self.source.levels.spaces_after_comment(spaces);
        }
    }

    fn line(&mut self, below: &str, log: &mut Log) {
        if self.decoration(log) || self.heading(below, log) {
            return;
        }
        let (source, cursor) = (&mut self.source, &mut self.cursor);
        let names = &mut source.names;
        match self.section {
            Section::Prelude => source.prelude.line(cursor, log),
            Section::Objects => source.objects.line(cursor, names, log),
            Section::Legend => legend::line(cursor, names, log),
            Section::Sounds => source.sounds.line(cursor, names, log),
            Section::Layers => source.layers.line(cursor, names, log),
            Section::Rules => source.rules.line(cursor, names, &source.sounds, log),
            Section::Wins => wins::line(&mut source.wins, cursor, names, log),
            Section::Levels => source.levels.line(cursor, names, log),
            Section::Foreign => {}
        }
    }

    /// Takes a row of `=`, if that is what the line is.
    fn decoration(&mut self, log: &mut Log) -> bool {
        let mut rest = self.cursor.rest().chars();
        let map_row = self.section == Section::Levels
            && self.source.names.find("=").is_some()
            && rest.any(|c| c != '=' && !is_space(c));
        if !self.cursor.sees("=") || map_row {
            return false;
        }
        self.cursor.take_while(|c| c == '=');
        self.expect_end("a row of `=`", log);
        true
    }

    /// Takes a section heading, if that is what the line is.
    fn heading(&mut self, below: &str, log: &mut Log) -> bool {
        if self.section == Section::Levels {
            return false;
        }
        let name = self.cursor.peek_name();
        let Some(index) = HEADINGS
            .iter()
            .position(|(h, _)| h.eq_ignore_ascii_case(name))
        else {
            return self.foreign_heading(below, log);
        };
        let (heading, section) = HEADINGS[index];
        let span = self.cursor.take(name.len()).span;
        let fault = if self.seen[index] {
            Some(format!("there is already a {heading} section"))
        } else if index == 0 {
            self.seen
                .contains(&true)
                .then(|| "OBJECTS must be the first section".to_owned())
        } else {
            let previous = HEADINGS[index - 1].0;
            (!self.seen[index - 1]).then(|| format!("{heading} must come after {previous}"))
        };
        if let Some(fault) = fault {
            let order = HEADINGS.map(|(heading, _)| heading).join(", ");
            let help = format!("write each heading once, even over an empty section: {order}");
            let fault = error(fault).at(&span).help(help);
            // PuzzleScript's rules know only the names from before SOUNDS.
            let is_sounds = |(&(_, it), seen): (&(_, _), bool)| it == Section::Sounds && seen;
            let lacks_names =
                section == Section::Layers && !HEADINGS.iter().zip(self.seen).any(is_sounds);
            log.add(if lacks_names {
                fault
            } else {
                fault.remedy("the section is read")
            });
        }
        self.seen[index] = true;
        self.section = section;
        self.expect_end("a section heading", log);
        true
    }

    /// Takes a lone word that is a fork's heading or a misspelt one. Under
    /// OBJECTS it would be an object's name, so there it must be underlined.
    fn foreign_heading(&mut self, below: &str, log: &mut Log) -> bool {
        let text = self.cursor.peek_name();
        let alone = !text.is_empty() && self.cursor.rest().trim_end() == text;
        if !alone || self.source.names.find(text).is_some() {
            return false;
        }
        let word = Word {
            text,
            span: self.cursor.span_ahead(text.len()),
        };
        let fork = forks::recognise(Place::Section, &word);
        let misspelt = || {
            let near = |heading: &str| {
                text.len() < 20 && strsim::osa_distance(heading, &text.to_uppercase()) <= 2
            };
            let next = self.seen.iter().position(|seen| !seen)?;
            near(HEADINGS[next].0).then_some(next)
        };
        // To PuzzleScript it is just a faulty line.
        if log.is_lenient && fork.is_none()
            || self.section == Section::Objects && !below.starts_with('=')
        {
            return false;
        } else if let Some(fork) = fork {
            log.add(fork);
            self.section = Section::Foreign;
        } else if let Some(index) = misspelt() {
            let (heading, section) = HEADINGS[index];
            let fault = error(format!("unknown section {}", quote(text))).at(&word.span);
            log.add(fault.help(format!("did you mean `{heading}`?")));
            self.seen[index] = true;
            self.section = section;
        } else {
            return false;
        }
        true
    }

    fn expect_end(&mut self, what: &str, log: &mut Log) {
        if self.cursor.more(log) {
            let extra = self.cursor.until_comment();
            log.add(
                error(format!("only a comment may follow {what}"))
                    .at(&extra.span)
                    .remedy(remedy::REST_OF_LINE),
            );
        }
    }
}
