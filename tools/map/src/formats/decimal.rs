//! The two files of Destiny Hunter's editor. Each says everything twice, and both must agree.

use crate::{Error, Map};
use bytecell::map::Run;
use std::collections::BTreeSet;
use std::fmt::Write;

/// The most runs or blockers that the editor loads.
const MAX_ENTRIES: usize = 250;
const END: usize = 255;
/// Rows are numbered as on the editor's screen, where the map starts on this one.
const FIRST_ROW: usize = 2;

/// The numbers of each line that is not blank, with the line's own.
fn lines(text: &str) -> impl Iterator<Item = Result<(usize, Vec<usize>), Error>> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(number, line)| {
        let words = line.split(|c: char| c.is_whitespace() || "[],".contains(c));
        let numbers = words.filter(|word| !word.is_empty()).map(|word| {
            word.parse::<u8>().map(usize::from).map_err(|_| {
                let start: String = word.chars().take(20).collect();
                Error::at(
                    &[number],
                    format!("{start:?} is not a decimal number from 0 to 255"),
                )
            })
        });
        Ok((number, numbers.collect::<Result<_, _>>()?))
    })
}

fn cut_short(text: &str, missing: &str) -> Error {
    Error::at(
        &[text.trim_end().lines().count() + 1],
        format!("the file ends without {missing}"),
    )
}

pub fn read_runs(text: &str) -> Result<Vec<u8>, Error> {
    let (mut runs, mut has_ended) = (Vec::new(), false);
    for line in lines(text) {
        let (number, fields) = line?;
        let fault = |message: String| Err(Error::at(&[number], message));
        match fields[..] {
            _ if has_ended => return fault("there is more after the line `255 255 count`".into()),
            [END, END, count] if count == runs.len() => has_ended = true,
            [END, END, count] => {
                return fault(format!(
                    "the count is {count}, but there are {} runs",
                    runs.len()
                ));
            }
            [_, terrain, _] if terrain >= usize::from(Run::TYPES) => {
                return fault(format!(
                    "there is no type {terrain}: a map has at most eight terrain types, 0 to 7"
                ));
            }
            [byte, terrain, rest]
                if rest < usize::from(Run::LONGEST) && byte == terrain << 5 | rest =>
            {
                runs.push(byte as u8)
            }
            [byte, terrain, rest] => {
                return fault(format!(
                    "the byte {byte} is not a run of type {terrain} and length {}",
                    rest + 1
                ));
            }
            _ => {
                return fault(
                    "expected three numbers: the byte, its type and its length less one".into(),
                );
            }
        }
    }
    has_ended
        .then_some(runs)
        .ok_or_else(|| cut_short(text, "the line `255 255 count`"))
}

pub fn write_runs(map: &Map) -> Result<String, Error> {
    let runs = map.runs();
    ensure_few(runs.len(), "runs")?;
    let line = |&byte| {
        format!(
            "{byte} {} {}\n",
            Run(byte).terrain(),
            Run(byte).length() - 1
        )
    };
    Ok(runs.iter().map(line).collect::<String>() + &format!("{END} {END} {}\n", runs.len()))
}

pub fn read_blockers(text: &str, map: &mut Map) -> Result<(), Error> {
    let size = map.size();
    let (stride, rows) = (
        usize::from(size.mask_row_bytes()),
        FIRST_ROW + usize::from(size.height),
    );
    let (mut listed, mut has_ended) = (Vec::new(), false);
    let (mut mask, mut row_lines) = (Vec::new(), Vec::new());
    for line in lines(text) {
        let (number, fields) = line?;
        let (fault, due) = (
            |message: String| Err(Error::at(&[number], message)),
            row_lines.len(),
        );
        match fields[..] {
            [END, END] if due == 0 => has_ended = true,
            [x, y]
                if !has_ended && x < usize::from(size.width) && (FIRST_ROW..rows).contains(&y) =>
            {
                listed.push((number, (x as u16, (y - FIRST_ROW) as u16)));
            }
            [x, y] if !has_ended => {
                return fault(format!("the blocker {x} {y} is outside the map"));
            }
            _ if !has_ended => return fault("expected a blocker's x and y, or `255 255`".into()),
            _ if due == rows => {
                return fault(format!(
                    "the mask has more than the {rows} rows that the map needs"
                ));
            }
            [row, ref bytes @ ..] if row == due && bytes.len() == stride => {
                if row >= FIRST_ROW {
                    mask.extend(bytes.iter().map(|&byte| byte as u8));
                } else if bytes.iter().any(|&byte| byte != 0) {
                    return fault(format!(
                        "row {row} is above the map, so it must be all zeros"
                    ));
                }
                row_lines.push(number);
            }
            _ => {
                return fault(format!(
                    "expected row {due} of the mask, with {stride} bytes"
                ));
            }
        }
    }
    if row_lines.len() != rows {
        return Err(cut_short(
            text,
            &format!("row {} of the mask", row_lines.len()),
        ));
    }
    map.set_mask(&mask)?;
    let in_mask: BTreeSet<_> = map.blockers().collect();
    let in_list: BTreeSet<_> = listed.iter().map(|&(_, place)| place).collect();
    let unmasked = listed
        .iter()
        .copied()
        .find(|(_, place)| !in_mask.contains(place));
    let unlisted = in_mask
        .difference(&in_list)
        .next()
        .map(|&(x, y)| (row_lines[usize::from(y) + FIRST_ROW], (x, y)));
    unmasked.or(unlisted).map_or(Ok(()), |(number, (x, y))| {
        let y = usize::from(y) + FIRST_ROW;
        Err(Error::at(
            &[number],
            format!("the list and the mask disagree about the blocker {x} {y}"),
        ))
    })
}

pub fn write_blockers(map: &Map) -> Result<String, Error> {
    let size = map.size();
    ensure_few(map.blockers().count(), "blockers")?;
    if usize::from(size.width).max(usize::from(size.height) + FIRST_ROW) > END {
        return Err(Error::new(format!(
            "a decimal file holds a map of at most {END} by {}",
            END - FIRST_ROW
        )));
    }
    let mut text = String::new();
    for (x, y) in map.blockers() {
        let _ = writeln!(text, "{x} {}", usize::from(y) + FIRST_ROW);
    }
    text += &format!("{END} {END}\n").repeat(2);
    let stride = usize::from(size.mask_row_bytes());
    for (row, bytes) in [vec![0; FIRST_ROW * stride], map.mask()]
        .concat()
        .chunks(stride)
        .enumerate()
    {
        let bytes: Vec<_> = bytes.iter().map(u8::to_string).collect();
        let _ = writeln!(text, "{row} [{}],", bytes.join(","));
    }
    Ok(text)
}

fn ensure_few(count: usize, what: &str) -> Result<(), Error> {
    if count > MAX_ENTRIES {
        let limit =
            format!("a decimal file holds at most {MAX_ENTRIES}; a .bin file has no such limit");
        return Err(Error::new(format!(
            "the map has {count} {what}, but {limit}"
        )));
    }
    Ok(())
}
