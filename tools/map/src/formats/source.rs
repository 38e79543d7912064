//! A map as arrays in Rust or C.

use crate::Map;
use std::path::Path;

const HEADING: &str = "Written by `bytecell map`. Change the map, not this file.";
const RUNS_PER_LINE: usize = 16;

pub fn rust(map: &Map) -> String {
    let (size, runs, mask) = (map.size(), map.runs(), map.mask());
    format!(
        "// {HEADING}\n\n\
        /// The map's columns.\npub const WIDTH: u16 = {};\n\
        /// Its rows.\npub const HEIGHT: u16 = {};\n\
        /// Its terrain: `type << 5 | (length - 1)` for each run.\n\
        #[rustfmt::skip]\npub const RUNS: [u8; {}] = [\n{}];\n\
        /// Its blockers: a bit for each cell, least significant first.\n\
        #[rustfmt::skip]\npub const BLOCKERS: [u8; {}] = [\n{}];\n",
        size.width,
        size.height,
        runs.len(),
        lines(&runs, RUNS_PER_LINE),
        mask.len(),
        lines(&mask, size.mask_row_bytes().into()),
    )
}

/// C89, for the compilers of small machines. The file's name gives the arrays theirs.
pub fn c(map: &Map, path: &Path, is_header: bool) -> String {
    let (size, runs, mask) = (map.size(), map.runs(), map.mask());
    let (name, storage) = (identifier(path), if is_header { "static " } else { "" });
    let capitals = name.to_ascii_uppercase();
    let body = format!(
        "#define {capitals}_WIDTH {}\n#define {capitals}_HEIGHT {}\n\n\
        /* type << 5 | (length - 1) for each run */\n\
        {storage}const unsigned char {name}_runs[{}] = {{\n{}}};\n\n\
        /* A bit for each cell, least significant first */\n\
        {storage}const unsigned char {name}_blockers[{}] = {{\n{}}};\n",
        size.width,
        size.height,
        runs.len(),
        lines(&runs, RUNS_PER_LINE),
        mask.len(),
        lines(&mask, size.mask_row_bytes().into()),
    );
    match is_header {
        true => format!(
            "/* {HEADING} */\n#ifndef {capitals}_MAP_H\n#define {capitals}_MAP_H\n\n{body}\n#endif\n"
        ),
        false => format!("/* {HEADING} */\n{body}"),
    }
}

fn identifier(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
        .to_ascii_lowercase();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name
    } else {
        format!("map_{name}")
    }
}

fn lines(bytes: &[u8], per_line: usize) -> String {
    let line = |bytes: &[u8]| {
        bytes
            .iter()
            .fold("   ".to_owned(), |line, byte| line + &format!(" {byte},"))
            + "\n"
    };
    bytes.chunks(per_line).map(line).collect()
}
