//! Writes the sections of a cartridge.

use std::collections::{BTreeMap, HashMap};

use bytecell::format::{self, Section};
use bytecell::{Layout, Object, Options};
use bytecell_puzzlescript::model::{self, Entry, Map, Prelude, Selector};

use crate::texts::Texts;
use crate::{Error, Plan};

pub type Sections = BTreeMap<Section, Vec<u8>>;

/// Puts a header before some sections.
pub fn assemble<'a>(sections: impl Iterator<Item = (Section, &'a [u8])>) -> Vec<u8> {
    let mut bytes = vec![0; format::HEADER_BYTES];
    for (section, content) in sections {
        bytes.push(section as u8);
        bytes.extend((content.len() as u32).to_le_bytes());
        bytes.extend(content);
    }
    let length = (bytes.len() as u32).to_le_bytes();
    bytes[format::LENGTH_AT..][..4].copy_from_slice(&length);
    let checksum = format::checksum(&bytes[format::LENGTH_AT..]).to_le_bytes();
    let header = [
        &format::MAGIC[..],
        &format::VERSION.to_le_bytes(),
        &checksum,
    ]
    .concat();
    bytes[..header.len()].copy_from_slice(&header);
    bytes
}

/// Items past the longest that a list can hold are cut short.
pub fn list(items: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for item in items {
        let length = u16::try_from(item.as_ref().len()).unwrap_or(u16::MAX);
        bytes.extend(length.to_le_bytes());
        bytes.extend(&item.as_ref()[..length.into()]);
    }
    bytes
}

/// All but the program and the texts, and the length of each entry.
pub fn sections(
    plan: &Plan<'_>,
    layout: &Layout,
    objects: &[Object],
    texts: &mut Texts,
) -> Result<(Sections, Vec<usize>), Error> {
    let game = plan.game;
    let place = |object: &Object| [object.field.plane, object.field.mask, object.value];
    let (Selector::Any(players) | Selector::All(players)) = &game.player;
    let shape = [
        &layout.encode()[..],
        &[options(&game.prelude).bits(), plan.index.count()],
    ];
    let seeds = plan.sounds.seeds.iter();
    let (entries, stacks) = entries(plan, objects, texts)?;
    let sections = Sections::from([
        (Section::Shape, shape.concat()),
        (Section::Entries, list(&entries)),
        (Section::Stacks, stacks),
        (Section::View, view(&game.prelude)),
        (Section::Objects, objects.iter().flat_map(place).collect()),
        (
            Section::Players,
            players
                .iter()
                .flat_map(|&player| place(&objects[player]))
                .collect(),
        ),
        (
            Section::Names,
            list(game.objects.iter().map(|object| &object.name)),
        ),
        (
            Section::Sprites,
            game.objects.iter().flat_map(sprite).collect(),
        ),
        (
            Section::Sounds,
            seeds
                .flat_map(|(cue, seed)| [cue.0].into_iter().chain(seed.to_le_bytes()))
                .collect(),
        ),
    ]);
    Ok((sections, entries.iter().map(Vec::len).collect()))
}

fn options(prelude: &Prelude) -> Options {
    [
        (prelude.run_rules_on_level_start, Options::RUN_ON_START),
        (prelude.no_undo, Options::NO_UNDO),
        (prelude.no_restart, Options::NO_RESTART),
        (prelude.no_action, Options::NO_ACTION),
        (prelude.no_repeat_action, Options::NO_REPEAT_ACTION),
        (prelude.throttle_movement, Options::THROTTLE_MOVEMENT),
    ]
    .into_iter()
    .filter_map(|(is_set, option)| is_set.then_some(option))
    .collect()
}

fn view(prelude: &Prelude) -> Vec<u8> {
    /// What PuzzleScript uses where a game names no interval.
    const USUAL_SECONDS: f64 = 0.15;
    let milliseconds = |seconds: f64| ((seconds * 1000.0).round() as u16).max(1).to_le_bytes();
    let (kind, (width, height)) = match (prelude.flickscreen, prelude.zoomscreen) {
        (Some(size), _) => (1, size),
        (None, Some(size)) => (2, size),
        (None, None) => (0, (0, 0)),
    };
    let side = |cells: usize| cells.clamp(1, u8::MAX.into()) as u8;
    [
        &prelude.background_color.unwrap_or([0; 3])[..],
        &prelude.text_color.unwrap_or([u8::MAX; 3]),
        &[kind, side(width), side(height)],
        &milliseconds(prelude.key_repeat_interval.unwrap_or(USUAL_SECONDS)),
        &milliseconds(prelude.again_interval.unwrap_or(USUAL_SECONDS)),
        &prelude.realtime_interval.map_or([0; 2], milliseconds),
    ]
    .concat()
}

fn sprite(object: &model::Object) -> Vec<u8> {
    let pixels = || object.sprite.iter().flatten();
    let opaque = pixels()
        .rev()
        .fold(0u32, |bits, pixel| bits << 1 | u32::from(pixel.is_some()));
    let colours = pixels().flat_map(|pixel| pixel.unwrap_or_default());
    opaque.to_le_bytes().into_iter().chain(colours).collect()
}

/// The entries, and the stacks that their levels refer to.
fn entries(
    plan: &Plan<'_>,
    objects: &[Object],
    texts: &mut Texts,
) -> Result<(Vec<Vec<u8>>, Vec<u8>), Error> {
    let (mut stacks, mut numbers) = (Vec::<u8>::new(), HashMap::new());
    let mut features = plan.features.of_map.iter();
    let mut entries = Vec::new();
    for entry in &plan.game.entries {
        let map = match entry {
            Entry::Map(map) => map,
            Entry::Message(text) => {
                entries.push([&[format::MESSAGE][..], &texts.number(text).to_le_bytes()].concat());
                continue;
            }
        };
        let number = |stack: &Vec<usize>| {
            let mut planes = vec![0; plan.packing.planes.into()];
            for object in stack.iter().map(|&object| objects[object]) {
                planes[usize::from(object.field.plane)] |= object.value;
            }
            let next = numbers.len();
            *numbers.entry(planes).or_insert_with_key(|planes| {
                stacks.extend(planes);
                next
            })
        };
        let stack_numbers: Vec<usize> = map.stacks.iter().map(number).collect();
        let mut bytes = vec![format::LEVEL, map.width as u8, map.height as u8];
        bytes.extend(features.next().copied().unwrap_or(0).to_le_bytes());
        encode_cells(map, &stack_numbers, &mut bytes);
        let (line, most) = (Some(map.line), u16::MAX.into());
        Error::limit("different cells in its levels", numbers.len(), most, line)?;
        Error::limit("bytes for one level", bytes.len(), most, line)?;
        entries.push(bytes);
    }
    Error::limit("levels and messages", entries.len(), u16::MAX.into(), None)?;
    Ok((entries, stacks))
}

fn encode_cells(map: &Map, stack_numbers: &[usize], bytes: &mut Vec<u8>) {
    const MAX_REPEATS: usize = (format::WIDE_STACK - format::FIRST_REPEAT) as usize;
    for run in map.cells.chunk_by(|a, b| a == b) {
        match stack_numbers[run[0] as usize] {
            number if number < usize::from(format::FIRST_REPEAT) => bytes.push(number as u8),
            number => bytes.extend([format::WIDE_STACK, number as u8, (number >> 8) as u8]),
        }
        let repeats = run[1..].chunks(MAX_REPEATS);
        bytes.extend(repeats.map(|repeats| format::FIRST_REPEAT + (repeats.len() - 1) as u8));
    }
}
