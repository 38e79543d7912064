//! Tells the rows of a board from the text around and beside them.

use super::board::is_row_char;
use crate::limits;

/// The row in a line, if there is one, or one was meant and should get an error.
pub fn row<'a>(line: &'a str, follows_row: bool, next_line: &str) -> Option<&'a str> {
    if is_row(line, follows_row) {
        return Some(line);
    }
    before_remark(line, follows_row, next_line)
        .or_else(|| is_faulty_row(line, follows_row).then_some(line))
}

/// Whether a line is a row of bare floor within a board, and not a ruler below it or between two.
pub fn is_inner_floor<'a>(
    line: &str,
    has_player: bool,
    later: impl Iterator<Item = &'a str>,
) -> bool {
    if !is_floor(line) {
        return false;
    }
    let later = later.take(limits::LEVEL_SIDE).map(str::trim_end);
    let rest = later.take_while(|line| is_floor(line) || is_row(line, true));
    let rows: Vec<_> = rest.filter(|line| !is_floor(line)).collect();
    let is_another = has_player && rows.iter().any(|row| row.contains(['@', '+', 'p', 'P']));
    !rows.is_empty() && !is_another
}

fn is_floor(line: &str) -> bool {
    let is_floor = |c: char| " -_()|".contains(c) || c.is_ascii_digit();
    line.contains(['-', '_']) && line.chars().all(is_floor) && !line.ends_with(char::is_numeric)
}

fn is_cells(text: &str) -> bool {
    text.chars().all(|c| is_row_char(c) || c == '\t')
}

fn is_row(line: &str, follows_row: bool) -> bool {
    let inner = line.trim_start();
    // `#12` and `#1.` are titles, and `* * *` is a ruler unless a board is open.
    let is_lettered = inner.contains('W') && inner.len() > 2 && inner.ends_with(['W', '|']);
    let has_edge =
        inner.contains('#') || is_lettered || follows_row && inner.contains(['*', 'B', 'W']);
    let is_numbering = inner.strip_prefix('#').is_some_and(|rest| {
        rest.trim_start().starts_with(|c: char| c.is_ascii_digit())
            && !rest.contains(['#', '|', '*', 'B'])
    });
    is_cells(inner) && has_edge && !is_numbering && !inner.ends_with(|c: char| c.is_ascii_digit())
}

/// A row that has a remark after its last wall.
fn before_remark<'a>(line: &'a str, follows_row: bool, next_line: &str) -> Option<&'a str> {
    let cells = line.split(|c| !is_row_char(c) && c != '\t').next()?;
    let (row, remark) = line.split_at(cells.rfind('#')? + 1);
    let is_marked = remark.trim_start().starts_with([';', '/', '<']);
    let is_solid = |row: &str| row.trim().chars().all(|c| c == '#');
    // `### Level 1` is a heading, unless a board needs it for a wall.
    let is_wall = follows_row || is_row(next_line.trim_end(), false) && !is_solid(next_line);
    let is_apart = remark.starts_with(char::is_whitespace) && !remark.ends_with('#');
    let has_walls = row.matches('#').count() > 1 + usize::from(is_solid(row));
    (has_walls && (is_marked || is_apart && (is_wall || !is_solid(row)))).then_some(row)
}

fn is_faulty_row(line: &str, follows_row: bool) -> bool {
    let inner = line.trim_start();
    let strangers = inner.chars().filter(|&c| !is_row_char(c)).count();
    let within_walls = inner
        .get(..inner.rfind('#').unwrap_or(0))
        .unwrap_or_default();
    follows_row
        && inner.starts_with('#')
        && (inner.ends_with('#') || strangers == 1 || within_walls.contains(['@', '$']))
}
