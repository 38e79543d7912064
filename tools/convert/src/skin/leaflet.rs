//! Lays out the pages of instructions and credits.

use super::fault::{Fault, fault};
use super::file::Text;
use crate::text;

const WIDTH: usize = 38;
/// Between the heading and the foot.
const ROWS: usize = 18;
const LONGEST: usize = 4000;
/// As `bytecell::shell` reads them.
const NEW_PAGE: char = '\x0c';
const NEW_ROW: &str = "\r";

/// Each page, with its mark before it; nothing for a text that is blank.
pub fn lay_out(source: &Text) -> Result<Option<String>, Fault> {
    let lines = source.get_ref().trim().lines();
    let lines: Vec<String> = lines.map(text::in_font).collect();
    let length: usize = lines.iter().map(|line| line.len() + 1).sum();
    if length > LONGEST + 1 {
        let message = format!(
            "this text has {} characters, and the limit is {LONGEST}",
            length - 1
        );
        return fault(source.span(), message);
    }
    let mut pages = String::new();
    for part in lines.split(|line| line == "---") {
        let rows: Vec<String> = part.iter().flat_map(|line| wrap(line)).collect();
        let mut rest = &rows[..];
        while let Some(first) = rest.iter().position(|row| !row.is_empty()) {
            let (page, later) = rest[first..].split_at(page_length(&rest[first..]));
            let page = page.join(NEW_ROW);
            let page = page.trim_end();
            let above = (ROWS - page.split(NEW_ROW).count()) / 2;
            pages += &format!("{NEW_PAGE}{}{page}", NEW_ROW.repeat(above));
            rest = later;
        }
    }
    Ok(Some(pages).filter(|pages| !pages.is_empty()))
}

/// A full page ends between paragraphs, if that leaves it at least half full.
fn page_length(rows: &[String]) -> usize {
    match rows.get(..=ROWS) {
        None => rows.len(),
        Some(full) => (full.iter().rposition(String::is_empty))
            .filter(|&end| end >= ROWS / 2)
            .unwrap_or(ROWS),
    }
}

/// At least one row. Spaces within a row are kept, so that columns line up.
fn wrap(mut line: &str) -> Vec<String> {
    let mut rows = Vec::new();
    while line.len() > WIDTH {
        let (row, rest) = line.split_at(line[..=WIDTH].rfind(' ').unwrap_or(WIDTH));
        rows.push(row.trim_end().to_owned());
        line = rest.trim_start();
    }
    rows.push(line.to_owned());
    rows
}
