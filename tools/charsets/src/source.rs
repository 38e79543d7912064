//! Reads rooms from JSON, or cuts them out of PNG pictures.

use crate::MAX_ROOMS;
use bytecell::charset::Glyph;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

const MAX_JSON_BYTES: u64 = 16 << 20;
/// The most pixels along a side of a room.
const MAX_SIDE: u32 = 2048;

/// A file that is not rooms.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct SourceError {
    path: PathBuf,
    cause: Cause,
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

fn at<T>(path: &Path, result: Result<T, Cause>) -> Result<T, SourceError> {
    result.map_err(|cause| SourceError {
        path: path.into(),
        cause,
    })
}

/// Rooms and their characters.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The glyph of each id.
    pub glyphs: Vec<Glyph>,
    /// The ids in each room. Those of a picture are its cells, row by row.
    pub rooms: Vec<Vec<usize>>,
    /// The file of each room, if they are pictures.
    pub pictures: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `chars` and `rooms`")]
struct Json {
    chars: Vec<Hex>,
    rooms: Vec<Vec<usize>>,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Hex(Glyph);

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let is_plain = digits.len() == 16 && !digits.starts_with('+');
        let rows = u64::from_str_radix(&digits, 16).ok().filter(|_| is_plain);
        rows.map(|rows| Self(rows.to_be_bytes()))
            .ok_or("a character must be 16 hexadecimal digits")
    }
}

impl Source {
    /// Reads a JSON file, or a folder's PNG files in the order of their names.
    pub fn read(path: &Path) -> Result<Self, SourceError> {
        if path.is_dir() {
            Self::cut(at(path, png_files(path))?)
        } else {
            at(path, Self::parse(path))
        }
    }

    fn parse(path: &Path) -> Result<Self, Cause> {
        let mut text = String::new();
        if File::open(path)?
            .take(MAX_JSON_BYTES + 1)
            .read_to_string(&mut text)? as u64
            > MAX_JSON_BYTES
        {
            return Err(format!("it is longer than the limit of {MAX_JSON_BYTES} bytes").into());
        }
        let Json { chars, rooms } = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        for (room, ids) in rooms.iter().enumerate() {
            if let Some(place) = ids.iter().position(|&id| id >= chars.len()) {
                let (id, count) = (ids[place], chars.len());
                return Err(format!(
                    "rooms[{room}][{place}] is {id}, and `chars` has only {count}"
                )
                .into());
            }
        }
        let glyphs = chars.into_iter().map(|Hex(glyph)| glyph).collect();
        Ok(Self {
            glyphs,
            rooms,
            pictures: Vec::new(),
        })
    }

    /// The colour that most pixels of all rooms have is the paper, and any other is ink.
    fn cut(pictures: Vec<PathBuf>) -> Result<Self, SourceError> {
        let mut areas: BTreeMap<Pixel, usize> = BTreeMap::new();
        for path in &pictures {
            for run in at(path, read_png(path))?.1.chunk_by(|a, b| a == b) {
                *areas.entry(run[0]).or_default() += run.len();
            }
        }
        let paper = areas
            .into_iter()
            .max_by_key(|&(_, area)| area)
            .and_then(|(pixel, _)| pixel);
        let (mut source, mut ids) = (Self::default(), HashMap::new());
        for path in &pictures {
            let (width, pixels) = at(path, read_png(path))?;
            let cell = |cell: usize| {
                let corner = cell / (width / 8) * 8 * width + cell % (width / 8) * 8;
                let add = |bits: u8, pixel: &Pixel| {
                    bits << 1 | u8::from(pixel.is_some() && *pixel != paper)
                };
                let glyph: Glyph =
                    std::array::from_fn(|y| pixels[corner + y * width..][..8].iter().fold(0, add));
                *ids.entry(glyph).or_insert_with(|| {
                    source.glyphs.push(glyph);
                    source.glyphs.len() - 1
                })
            };
            let room: Vec<usize> = (0..pixels.len() / 64).map(cell).collect();
            let count = room.iter().collect::<BTreeSet<_>>().len();
            if count > 256 {
                return at(
                    path,
                    Err(format!("the room has {count} characters, and a set holds 256").into()),
                );
            }
            source.rooms.push(room);
        }
        Ok(Self { pictures, ..source })
    }
}

fn png_files(folder: &Path) -> Result<Vec<PathBuf>, Cause> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        // Some systems leave a hidden twin beside each file.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_room = |path: &PathBuf| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("png"))
        };
        paths.extend(Some(entry.path()).filter(|path| is_room(path) && !is_hidden));
    }
    paths.sort();
    match paths.len() {
        0 => Err("the folder has no PNG files".into()),
        1..=MAX_ROOMS => Ok(paths),
        count => Err(format!("there are {count} rooms, and the limit is {MAX_ROOMS}").into()),
    }
}

/// `None` is transparent.
type Pixel = Option<[u8; 3]>;

/// The width, and the pixels row by row.
fn read_png(path: &Path) -> Result<(usize, Vec<Pixel>), Cause> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let (width, height) = reader.info().size();
    if [width, height]
        .iter()
        .any(|&side| side % 8 != 0 || side > MAX_SIDE)
    {
        return Err(format!(
            "it is {width}x{height}; each side must be a multiple of 8 up to {MAX_SIDE}"
        )
        .into());
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut bytes)?;
    let pixels = bytes
        .chunks(frame.color_type.samples())
        .map(|samples| match *samples {
            [grey, 128..=255] => Some([grey; 3]),
            [red, green, blue, 128..=255] => Some([red, green, blue]),
            _ => None,
        });
    Ok((width as usize, pixels.collect()))
}
