//! The OBJECTS section.

use crate::color::{Color, Palette};
use crate::cursor::{Cursor, Word};
use crate::diagnostic::{Diagnostic, Log, error, quote, remedy, warning};
use crate::forks::{self, Place};
use crate::limits;
use crate::model::Rgb;
use crate::names::{Kind, Meaning, Names, Origin};

const SIDE: usize = 5;
const MAX_COLORS: usize = 10;
/// PuzzleScript's colour for an object without one.
const MAGENTA: Rgb = [0xff, 0, 0xff];
const TRANSPARENT: &str = "the pixel is transparent";

/// An object as written.
pub(crate) struct Definition<'a> {
    pub name: Word<'a>,
    /// `None` until its colour line has been read.
    colors: Option<Vec<Color>>,
    /// Indices into `colors`; `None` is a dot.
    rows: Vec<Vec<Option<u8>>>,
}

impl Definition<'_> {
    pub fn sprite(&self, palette: &Palette, log: &mut Log) -> [[Option<Rgb>; SIDE]; SIDE] {
        let name = quote(self.name.text);
        let Some(colors) = &self.colors else {
            let fault = error(format!("{name} has no colour")).at(&self.name.span);
            let fault = fault.help("list its colours on the line just below its name");
            log.add(fault.remedy("it is magenta"));
            return [[Some(MAGENTA); SIDE]; SIDE];
        };
        let rgb = |index: u8| palette.rgb(*colors.get(usize::from(index))?);
        if self.rows.is_empty() {
            return [[rgb(0); SIDE]; SIDE];
        }
        if self.rows.len() != SIDE || self.rows.iter().any(|row| row.len() != SIDE) {
            let fault = warning(format!("the sprite of {name} is not 5 by 5 pixels"));
            log.add(
                fault
                    .at(&self.name.span)
                    .help("missing pixels are transparent, and extra ones are dropped"),
            );
        }
        std::array::from_fn(|y| std::array::from_fn(|x| rgb((*self.rows.get(y)?.get(x)?)?)))
    }
}

/// What the next line should hold.
#[derive(Clone, Copy, Default)]
enum Expect {
    #[default]
    Name,
    Colors,
    /// A row of pixels or, before the first, the next object's name.
    Pixels,
    /// The rest of a definition that has an error.
    Nothing,
}

#[derive(Default)]
pub(crate) struct Objects<'a> {
    pub list: Vec<Definition<'a>>,
    expect: Expect,
}

impl<'a> Objects<'a> {
    pub fn blank_line(&mut self) {
        self.expect = Expect::Name;
    }

    pub fn line(&mut self, cursor: &mut Cursor<'a>, names: &mut Names<'a>, log: &mut Log) {
        let pixel_next = cursor
            .rest()
            .starts_with(|c: char| c == '.' || c.is_ascii_digit());
        match (self.expect, self.list.last_mut()) {
            (Expect::Nothing, _) => {}
            (Expect::Colors, Some(object)) => {
                let colors = colors(cursor, log);
                self.expect = if colors.is_some() {
                    Expect::Pixels
                } else {
                    Expect::Nothing
                };
                let is_colorless = colors.as_ref().is_some_and(Vec::is_empty);
                object.colors = (!is_colorless).then(|| colors.unwrap_or_default());
            }
            (Expect::Pixels, Some(object)) if pixel_next || !object.rows.is_empty() => {
                if pixel_row(object, cursor, log) {
                    self.expect = Expect::Name;
                    // PuzzleScript takes what follows the last pixel for more names.
                    self.other_names(cursor, names, log);
                }
            }
            _ => self.name_line(cursor, names, log),
        }
    }

    fn name_line(&mut self, cursor: &mut Cursor<'a>, names: &mut Names<'a>, log: &mut Log) {
        let length = cursor.peek_name().len();
        if length == 0 {
            let junk = cursor.until_comment();
            let fault = warning("this is not an object's name, so it is ignored").at(&junk.span);
            return log.add(
                fault.help("a name has only letters, digits and `_`, and a sprite has 5 rows"),
            );
        }
        if cursor.rest()[length..].starts_with(':') {
            let text = cursor.rest().split_whitespace().next().unwrap_or_default();
            if let Some(fault) = fork_syntax(&Word {
                text,
                span: cursor.span_ahead(text.len()),
            }) {
                self.expect = Expect::Nothing;
                return log.add(fault);
            }
        }
        let name = cursor.take(length);
        if !names.define(
            &name,
            Meaning::new(Kind::Object, &[self.list.len()]),
            Origin::Objects,
            log,
        ) {
            // PuzzleScript takes what follows for further names.
            if !log.is_lenient {
                self.expect = Expect::Nothing;
            } else if cursor.more(log) {
                self.expect = Expect::Colors;
                self.other_names(cursor, names, log);
            }
            return;
        }
        log.within(self.list.len() + 1, limits::OBJECTS, "objects", &name.span);
        self.list.push(Definition {
            name,
            colors: None,
            rows: Vec::new(),
        });
        self.expect = Expect::Colors;
        self.other_names(cursor, names, log);
    }

    fn other_names(&mut self, cursor: &mut Cursor<'a>, names: &mut Names<'a>, log: &mut Log) {
        while cursor.more(log) {
            let name = cursor.token();
            match fork_syntax(&name) {
                Some(fault) => log.add(fault),
                None => {
                    _ = names.define(
                        &name,
                        Meaning::new(Kind::Synonym, &[self.list.len() - 1]),
                        Origin::Objects,
                        log,
                    )
                }
            }
        }
    }
}

/// The error for `copy:Wall`, `Player:up` and their like.
fn fork_syntax(word: &Word) -> Option<Diagnostic> {
    let tagged = forks::tagged_name(word)?;
    let text = word.text.split(':').next()?;
    Some(
        forks::recognise(
            Place::Object,
            &Word {
                text,
                span: word.span.clone(),
            },
        )
        .unwrap_or(tagged),
    )
}

fn colors(cursor: &mut Cursor, log: &mut Log) -> Option<Vec<Color>> {
    let mut colors = Vec::new();
    while cursor.more(log) {
        let word = cursor.token();
        let mut rest = word.text;
        while let Some((color, length)) = Color::at_start(rest) {
            colors.push(color);
            rest = &rest[length..];
        }
        if !rest.is_empty() {
            let fault = fork_syntax(&word).unwrap_or_else(|| not_a_color(&word));
            log.add(fault.remedy(remedy::WORD));
            log.is_lenient.then_some(())?;
        }
        if colors.len() > MAX_COLORS {
            let fault = error("an object may have 10 colours at most").at(&word.span);
            log.add(fault.remedy("the further ones are ignored"));
            log.is_lenient.then_some(())?;
            colors.truncate(MAX_COLORS);
        }
    }
    Some(colors)
}

pub(super) fn not_a_color(word: &Word) -> Diagnostic {
    let hex = word
        .text
        .strip_prefix('#')
        .filter(|hex| hex.chars().all(|c| c.is_ascii_hexdigit()));
    if hex.is_some_and(|hex| hex.len() == 8) {
        return forks::plus_syntax("a colour with an alpha value", &word.span);
    }
    error(format!("{} is not a colour", quote(word.text)))
        .at(&word.span)
        .help("write a name such as `darkblue`, or 3 or 6 hex digits such as `#1b2632`")
        .suggest(word.text, Color::names())
}

/// Reads a row, and says whether it completes the sprite.
fn pixel_row(object: &mut Definition, cursor: &mut Cursor, log: &mut Log) -> bool {
    let colors = object.colors.as_ref().map_or(0, Vec::len);
    let mut row = Vec::new();
    let mut complete = false;
    while !complete && row.len() <= SIDE && cursor.more(log) {
        let pixel = cursor.take_char();
        let index = pixel.text.parse::<u8>().ok();
        if index.is_none() && pixel.text != "." {
            let fault = error(format!("{} is not a pixel", quote(pixel.text))).at(&pixel.span);
            log.add(
                fault
                    .help("a sprite is 5 rows of 5 digits or dots")
                    .remedy(remedy::REST_OF_LINE),
            );
            row.resize(SIDE, None);
            complete = object.rows.len() == SIDE - 1;
            cursor.skip_line(log);
            break;
        } else if row.len() == SIDE {
            log.add(warning("this row has more than 5 pixels").at(&pixel.span));
        } else if let Some(index) = index.filter(|&index| usize::from(index) >= colors) {
            let fault = error(format!(
                "{} has no colour number {index}",
                quote(object.name.text)
            ));
            log.add(
                fault
                    .at(&pixel.span)
                    .help(format!("colours count from 0, and it lists {colors}"))
                    .remedy(TRANSPARENT),
            );
        }
        row.push(index);
        complete = object.rows.len() == SIDE - 1 && row.len() == SIDE;
    }
    // One row too many is enough to tell that the size is wrong.
    if object.rows.len() <= SIDE {
        object.rows.push(row);
    }
    complete
}
