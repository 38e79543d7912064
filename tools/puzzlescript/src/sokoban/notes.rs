//! Titles, authors and solutions, from the text around the boards.
//!
//! Collections put a level's title above its board or below it. A file is taken
//! to have them below if there is one below its last board, or if more hang on a board
//! than stand apart.

use crate::cursor::Word;
use crate::diagnostic::{Log, Span, warning};

/// The words before a `:` that make a line a field and not a title.
const KEYS: &str = "title author authors collection set comment comment-end comment_end comments \
    copyright date description difficulty e-mail email homepage http https licence license moves \
    note notes optimizer pushes size solution solver source time url version website boxorder goalorder \
    game";
/// Games that share the format, but have other cells or several players.
const VARIANTS: [&str; 4] = ["Hexoban", "Multiban", "Octoban", "Trioban"];
/// A longer line with more text below it is prose.
const LONGEST_HEADING: usize = 40;

/// The other game that a line such as `Game: Hexoban` names.
pub fn variant(line: &str) -> Option<&'static str> {
    let (key, value) = bare(line).split_once([':', '='])?;
    let is_named = |name: &&str| value.trim().eq_ignore_ascii_case(name);
    let variant = VARIANTS.into_iter().find(is_named);
    variant.filter(|_| key.trim().eq_ignore_ascii_case("game"))
}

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

/// These enclose a jump of a game played backwards, or a change of player.
const JUMPS: [char; 4] = ['[', ']', '{', '}'];

fn is_moves(line: &str) -> bool {
    let is_move = |c: char| "lurd".contains(c.to_ascii_lowercase());
    let is_mark = |c: char| "0123456789()* ".contains(c);
    // A short word in brackets is a title.
    let may_jump = line.starts_with("[]") || line.len() > MAX_TITLE_OF_MOVES + 2;
    let is_allowed = |c: char| is_move(c) || is_mark(c) || may_jump && JUMPS.contains(&c);
    line.contains(is_move) && line.chars().all(is_allowed)
}

fn is_solution_heading(line: &str) -> bool {
    let mut words = bare(line).split(|c: char| !c.is_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case("solution"))
}

/// The first line of a paragraph, if it can be a name.
fn heading<'a>(paragraph: &[Word<'a>]) -> Option<&'a str> {
    let line = bare(paragraph.first()?.text);
    let is_field = line.split_once(':').is_some_and(|(key, value)| {
        let first = key
            .split_whitespace()
            .next()
            .unwrap_or("comment")
            .to_lowercase();
        value.trim().is_empty() || KEYS.split(' ').any(|known| known == first)
    });
    (line.contains(char::is_alphanumeric) && !is_field).then_some(line)
}

fn is_prose(paragraph: &[Word]) -> bool {
    let is_long = |line: &Word| line.text.chars().count() > LONGEST_HEADING;
    matches!(paragraph, [first, rest @ ..] if is_long(first) && heading(rest).is_some())
}

/// Whether a title says no more than the level's number, which players show anyway.
pub fn is_only_a_number(title: &str) -> bool {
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
        let has_field = |lines: &[Word]| find(lines, "title").is_some();
        let has_comment = |lines: &[Word]| {
            lines.first().is_some_and(|it| it.text.starts_with(';')) && heading(lines).is_some()
        };
        let most_hang = |has_title: &dyn Fn(&[Word]) -> bool| {
            let between = gaps
                .get(1..gaps.len().saturating_sub(1))
                .unwrap_or_default();
            let parted = || between.iter().filter(|gap| paragraphs(gap).count() > 1);
            let hanging = parted().filter(|gap| paragraphs(gap).take(1).any(has_title));
            hanging.count()
                > parted()
                    .filter(|gap| paragraphs(gap).skip(1).any(has_title))
                    .count()
        };
        Self {
            gaps,
            has_fields_below: has_field(last) || most_hang(&has_field),
            has_headings_below: paragraphs(last).take(1).any(has_comment)
                || most_hang(&has_comment),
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

    pub fn level_title(&self, level: usize) -> Option<&'w str> {
        let (above, below) = (self.above(level), &self.gaps[level + 1]);
        if self.has_fields_below {
            // The file's first words are its own title, and any but a lone line are its notes.
            let is_own = level != 0
                || above.len() == 1
                    && self.gaps[0].iter().filter(|it| !it.text.is_empty()).count() > 1;
            find(below, "title").or_else(|| heading(above).filter(|_| is_own && !is_prose(above)))
        } else if self.has_headings_below {
            paragraphs(below).next().and_then(heading)
        } else {
            let name = || {
                (0..above.len().min(2))
                    .filter_map(|at| heading(&above[at..]))
                    .find(|it| !is_only_a_number(it))
            };
            find(above, "title").or_else(|| name().filter(|_| !is_prose(above)))
        }
    }
}

/// Takes the solutions out of the lines below a board: moves under a `Solution` line, and any
/// others that `solves` accepts. Further moves are a saved game, or else a title such as `Dull`.
pub fn take_solutions(
    gap: &mut Vec<Word>,
    solves: impl Fn(&str) -> bool,
    log: &mut Log,
) -> Vec<(Span, String)> {
    let (mut solutions, mut kept, mut heading) = (Vec::new(), Vec::<Word>::new(), None);
    let mut lines = gap.iter().peekable();
    while let Some(line) = lines.next() {
        let mut moves = bare(line.text);
        if is_solution_heading(line.text) {
            heading = Some(kept.len());
            moves = moves
                .rsplit_once(':')
                .map_or("", |(_, inline)| inline.trim());
        }
        let is_last = lines.peek().is_none();
        if !is_moves(moves) {
            let letters = moves.chars().filter(|c| "lurdLURD".contains(*c)).count();
            if heading.is_some() && letters >= 4 && 4 * letters >= 3 * moves.len() {
                warn_of_unreadable(line, log);
                while lines.next_if(|next| is_moves(bare(next.text))).is_some() {}
                kept.truncate(heading.take().unwrap_or(kept.len()));
            } else {
                kept.push(line.clone());
            }
            continue;
        }
        let mut moves = moves.to_owned();
        while let Some(more) = lines.next_if(|next| is_moves(bare(next.text))) {
            moves += bare(more.text);
        }
        // The star marks how far a saved game has come.
        let moves = moves.replace('*', "");
        // Past a blank line, a heading claims only what is no title.
        let is_parted = heading.is_some_and(|at| kept[at..].iter().any(|it| it.text.is_empty()));
        let may_be_title =
            moves.len() <= MAX_TITLE_OF_MOVES && moves.starts_with(char::is_uppercase);
        if heading.is_some() && !is_parted && moves.contains(JUMPS) {
            warn_of_unreadable(line, log);
            kept.truncate(heading.take().unwrap_or(kept.len()));
        } else if heading.is_some() && !is_parted || solves(&moves) && !(is_last && may_be_title) {
            let first = heading.take().and_then(|at| kept.drain(at..).next());
            solutions.push((first.unwrap_or(line.clone()).span, moves));
        } else if may_be_title && kept.last().is_none_or(|before| before.text.is_empty()) {
            kept.push(line.clone());
        } else {
            // A saved game's own title is no level's.
            kept.pop_if(|before| self::heading(std::slice::from_ref(before)).is_some());
            heading = heading.filter(|&at| at < kept.len());
        }
    }
    *gap = kept;
    solutions
}

fn warn_of_unreadable(line: &Word, log: &mut Log) {
    let fault = warning("these moves cannot be read, so the solution is left out").at(&line.span);
    log.add(
        fault.help("a solution has only the letters `lurd` and counts, and is played forwards"),
    );
}

/// The longest word of the letters `lurd` that is taken for a title.
const MAX_TITLE_OF_MOVES: usize = 6;
