//! Titles, authors and solutions, from the text around the boards.
//!
//! Collections put a level's title above its board or below it. A file is taken
//! to have them below if there is one below its last board.

use crate::cursor::Word;
use crate::diagnostic::Span;

pub fn opens_comment(line: &str) -> bool {
    field(line, "comment") == Some("")
}

pub fn closes_comment(line: &str) -> bool {
    let line = bare(line).trim_end_matches(':');
    ["comment-end", "comment_end"]
        .iter()
        .any(|end| line.eq_ignore_ascii_case(end))
}

/// A line without the marks of a comment.
fn bare(line: &str) -> &str {
    line.trim_start().trim_start_matches([';', '#']).trim()
}

/// The value of a line such as `Author: Me`.
fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = bare(line).split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

fn find<'a>(lines: &[Word<'a>], key: &str) -> Option<&'a str> {
    let mut values = lines.iter().filter_map(|line| field(line.text, key));
    values.find(|value| !value.is_empty())
}

fn is_moves(line: &str) -> bool {
    let is_move = |c: char| "lurd".contains(c.to_ascii_lowercase());
    line.contains(is_move)
        && line
            .chars()
            .all(|c| is_move(c) || "0123456789() ".contains(c))
}

fn is_solution_heading(line: &str) -> bool {
    let mut words = bare(line).split(|c: char| !c.is_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case("solution"))
}

/// The first line of a paragraph, if it can be a name.
fn heading<'a>(paragraph: &[Word<'a>]) -> Option<&'a str> {
    let line = bare(paragraph.first()?.text);
    let is_name = line.contains(char::is_alphanumeric) && !line.contains(':');
    (is_name && !is_moves(line) && !is_solution_heading(line)).then_some(line)
}

/// Whether a title says no more than the level's number, which players show anyway.
fn is_only_a_number(title: &str) -> bool {
    let words = title.split(|c: char| !c.is_alphabetic());
    let mut words = words.filter(|word| !word.is_empty());
    words.all(|word| ["level", "maze", "no"].contains(&&*word.to_lowercase()))
}

fn paragraphs<'a, 'w>(gap: &'a [Word<'w>]) -> impl DoubleEndedIterator<Item = &'a [Word<'w>]> {
    gap.split(|line| line.text.is_empty())
}

pub struct Notes<'a, 'w> {
    /// The lines before each board, and after the last.
    gaps: &'a [Vec<Word<'w>>],
    has_fields_below: bool,
    has_headings_below: bool,
}

impl<'a, 'w> Notes<'a, 'w> {
    pub fn new(gaps: &'a [Vec<Word<'w>>]) -> Self {
        let last = gaps.last().map_or(&[][..], Vec::as_slice);
        let is_comment = |lines: &&[Word]| lines.first().is_some_and(|it| it.text.starts_with(';'));
        let below = paragraphs(last).next().filter(is_comment);
        Self {
            gaps,
            has_fields_below: find(last, "title").is_some(),
            has_headings_below: below.and_then(heading).is_some(),
        }
    }

    /// The paragraph above a board, unless it hangs on the board before.
    fn above(&self, level: usize) -> &'a [Word<'w>] {
        let own = paragraphs(&self.gaps[level]).skip(level.min(1));
        own.filter(|it| !it.is_empty()).last().unwrap_or_default()
    }

    /// What comes before the first level and its title.
    fn header(&self) -> &'a [Word<'w>] {
        let (gap, above) = (&self.gaps[0], self.above(0));
        let is_header = self.has_fields_below || self.has_headings_below;
        let end = above
            .first()
            .filter(|_| !is_header || heading(above).is_some_and(is_only_a_number));
        &gap[..gap.partition_point(|line| end.is_none_or(|end| line.span.start < end.span.start))]
    }

    pub fn title(&self) -> Option<String> {
        let named = ["collection", "set"]
            .into_iter()
            .find_map(|key| find(&self.gaps[0], key));
        let first = || heading(paragraphs(self.header()).find(|it| !it.is_empty())?);
        let title = named.or_else(|| find(self.header(), "title"));
        title.or_else(first).map(str::to_owned)
    }

    pub fn author(&self) -> Option<String> {
        find(&self.gaps[0], "author").map(str::to_owned)
    }

    pub fn level_title(&self, level: usize) -> Option<String> {
        let (above, below) = (self.above(level), &self.gaps[level + 1]);
        let title = if self.has_fields_below {
            find(below, "title").or_else(|| heading(above).filter(|_| level != 0))
        } else if self.has_headings_below {
            paragraphs(below).next().and_then(heading)
        } else {
            let name = || {
                (0..above.len().min(2))
                    .filter_map(|at| heading(&above[at..]))
                    .find(|it| !is_only_a_number(it))
            };
            find(above, "title").or_else(name)
        };
        title.filter(|it| !is_only_a_number(it)).map(str::to_owned)
    }

    /// The moves under each `Solution` line that follows a board.
    pub fn solutions(&self, level: usize) -> impl Iterator<Item = (Span, String)> {
        let gap = &self.gaps[level + 1];
        let headings = gap.iter().enumerate();
        let headings = headings.filter(|(_, line)| is_solution_heading(line.text));
        headings.filter_map(|(at, line)| {
            let inline = line.text.split_once(':').map(|(_, moves)| moves.trim());
            let later = gap[at + 1..].iter().map(|line| bare(line.text));
            let moves: String = (inline.filter(|it| is_moves(it)).into_iter())
                .chain(later.take_while(|line| is_moves(line)))
                .collect();
            (!moves.is_empty()).then(|| (line.span.clone(), moves))
        })
    }
}
