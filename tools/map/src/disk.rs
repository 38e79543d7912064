//! The disk of the C64's editor. Stage 1 is the files `RUNS 1` and `BLOCKERS 1`, each a load
//! address and then the stored format.

use crate::{Done, Encode, Error, Map, convert, files};
use bytecell_editor::{CLASSIC, STAGES};
use bytecell_pack::disk::{self, File};
use bytecell_players::C64_EDITOR;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const KINDS: [&str; 2] = ["RUNS", "BLOCKERS"];
/// The editor saves from another address, by which work that was done on the machine is known.
const LOAD_ADDRESS: [u8; 2] = 0xc000u16.to_le_bytes();

/// Maps by their numbers, which count from 1.
pub type Stages = BTreeMap<u8, Map>;

/// Whether its name says so.
pub fn is_disk(path: &Path) -> bool {
    files::extension(path) == "d64"
}

/// The files of an image.
pub struct Disk(Vec<File>);

impl Disk {
    /// Reads the directory.
    pub fn new(image: &[u8]) -> Result<Self, Error> {
        let fault = || Error::new("it is too short for a .d64, which has 174,848 bytes");
        disk::read(image).map(Self).ok_or_else(fault)
    }

    fn open(path: &Path) -> Result<Self, Error> {
        Self::new(&files::read(path)?).map_err(|error| error.of(path))
    }

    /// A save that was cut off leaves a file under its new name.
    fn file(&self, kind: &str, number: u8) -> Option<&[u8]> {
        let named = |name: String| self.0.iter().find(|file| file.0 == name.as_bytes());
        let file = named(format!("{kind} {number}")).or(named(format!("NEW {kind} {number}")));
        file.map(|(_, bytes)| &bytes[..])
    }

    fn numbers(&self) -> impl Iterator<Item = u8> {
        (1..=STAGES).filter(|&number| KINDS.iter().any(|kind| self.file(kind, number).is_some()))
    }

    fn stage(&self, number: u8) -> Result<Map, Error> {
        let [runs, mask] = KINDS.map(|kind| {
            let missing = || Error::new(format!("the file `{kind} {number}` is missing"));
            let file = self.file(kind, number).ok_or_else(missing);
            file.map(|bytes| bytes.get(LOAD_ADDRESS.len()..).unwrap_or_default())
        });
        let map = runs.and_then(|runs| Map::from_runs(runs, CLASSIC.width, Some(CLASSIC.height)));
        let map = map.and_then(|mut map| map.set_mask(mask?).map(|()| map));
        map.map_err(|error| Error::new(format!("stage {number}: {error}")))
    }

    /// All its stages. One that is damaged is an error.
    pub fn stages(&self) -> Result<Stages, Error> {
        let stages = self.numbers().map(|it| Ok((it, self.stage(it)?)));
        stages.collect()
    }

    fn was_saved_by_the_editor(&self, number: u8) -> bool {
        let mut files = KINDS.iter().filter_map(|kind| self.file(kind, number));
        files.any(|bytes| !bytes.starts_with(&LOAD_ADDRESS))
    }
}

/// A disk that starts the editor. The maps must be of its size.
pub fn image(stages: &Stages) -> Result<Vec<u8>, Error> {
    let font = C64_EDITOR
        .symbol("editor_font")
        .expect("the editor has one");
    let mut program = C64_EDITOR.to_prg();
    let at = LOAD_ADDRESS.len() + (font.address - C64_EDITOR.load_address()) as usize;
    program[at..][..font.size as usize].copy_from_slice(&bytecell_convert::text::font().concat());
    let program = disk::compressed(&program).map_err(Error::new)?;
    let mut files = Vec::new();
    for (number, map) in stages {
        for (kind, bytes) in KINDS.iter().zip([map.runs(), map.mask()]) {
            let name = format!("{kind} {number}");
            files.push((name.into(), [&LOAD_ADDRESS[..], &bytes].concat()));
        }
    }
    disk::write("Map editor", &program, &files).map_err(Error::new)
}

/// Reads maps, and gives a disk with them and the editor.
pub fn with_editor(maps: &[PathBuf], output: &Path) -> Result<Done, Error> {
    if !is_disk(output) {
        return Err(Error::new("the editor comes on a disk: name the output .d64").of(output));
    }
    let mut done = Done::default();
    let stages = gather(maps, &mut done)?;
    // A file that is no disk has no stages to lose.
    if let Some(old) = output.is_file().then(|| Disk::open(output).ok()).flatten() {
        let is_kept = |number| {
            old.stage(number)
                .is_ok_and(|map| stages.values().any(|it| *it == map))
        };
        let is_lost = |&number: &u8| old.was_saved_by_the_editor(number) && !is_kept(number);
        if let Some(number) = old.numbers().find(is_lost) {
            let message = format!(
                "stage {number} was saved on this disk, and would be lost: copy it with \
                 `bytecell map extract`, or remove the disk"
            );
            return Err(Error::new(message).of(output));
        }
    }
    done.add(output, image(&stages)).map(|()| done)
}

/// Maps are numbered in turn. Those in a folder or on a disk have their numbers already.
fn gather(paths: &[PathBuf], done: &mut Done) -> Result<Stages, Error> {
    let mut stages = Stages::new();
    for path in paths {
        let next = stages.last_key_value().map_or(1, |(number, _)| number + 1);
        let found = if path.is_dir() {
            let files = (1..=STAGES).map(|number| (number, files::stage_in(path, number)));
            let present = files.filter(|(_, file)| file.exists());
            let read = present.map(|(number, file)| Ok((number, read(&file, done)?)));
            read.collect::<Result<_, Error>>()?
        } else if is_disk(path) {
            done.other_sources.push(path.clone());
            Disk::open(path)?.stages().map_err(|error| error.of(path))?
        } else if next > STAGES {
            return Err(Error::new(format!("a disk has only {STAGES} stages")).of(path));
        } else {
            Stages::from([(next, read(path, done)?)])
        };
        if found.is_empty() {
            done.notes.push(format!("{} has no stages", path.display()));
        }
        for (number, map) in found {
            if stages.insert(number, map).is_some() {
                return Err(Error::new(format!("stage {number} is given twice")).of(path));
            }
        }
    }
    Ok(stages)
}

fn read(path: &Path, done: &mut Done) -> Result<Map, Error> {
    done.other_sources.push(path.to_owned());
    let map = convert::read(path, done).map_err(|error| error.of(path))?;
    if map.size() != CLASSIC {
        let [own, wanted] =
            [map.size(), CLASSIC].map(|it| format!("{} by {}", it.width, it.height));
        let message = format!("the map is {own}, but a stage on the C64 is {wanted}");
        return Err(Error::new(message).of(path));
    }
    Ok(map)
}

/// Reads a disk, and gives a text map in `folder` for each stage. One that is damaged gets a note.
pub fn extract(path: &Path, folder: &Path) -> Result<Done, Error> {
    let (disk, mut done) = (Disk::open(path)?, Done::default());
    done.other_sources.push(path.to_owned());
    let mut faults = Vec::new();
    for number in disk.numbers() {
        match disk.stage(number) {
            Ok(map) => done.add(&files::stage_in(folder, number), Ok(map.to_string().into()))?,
            Err(fault) => faults.push(fault),
        }
    }
    if done.outputs.is_empty() {
        let fault = faults.into_iter().next();
        return Err(fault.unwrap_or(Error::new("it has no stages")).of(path));
    }
    let note = |fault| format!("{fault}; it is left out");
    done.notes.extend(faults.into_iter().map(note));
    Ok(done)
}

/// Encodes a stage of the disk that `encode` names. Without a number it must have only one.
pub fn encode(encode: Encode<'_>, stage: Option<u8>) -> Result<Done, Error> {
    let disk = Disk::open(encode.map)?;
    let numbers: Vec<_> = disk.numbers().collect();
    let list = Vec::from_iter(numbers.iter().map(u8::to_string)).join(", ");
    let map = match (stage, &numbers[..]) {
        (_, []) => Err(Error::new("it has no stages")),
        (None, &[only]) => disk.stage(only),
        (Some(number), _) if numbers.contains(&number) => disk.stage(number),
        _ => Err(Error::new(format!(
            "choose one of its stages with --stage: {list}"
        ))),
    };
    encode.of(&map.map_err(|error| error.of(encode.map))?, Done::default())
}
