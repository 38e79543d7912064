//! Imports a map from Tiled.

use crate::done::Done;
use crate::map::{places, terrain_of};
use crate::{Error, Map, files};
use bytecell::map::Run;
use std::cell::RefCell;
use std::collections::btree_map::{BTreeMap, Entry};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use tiled::{
    FiniteTileLayer, Layer, LayerTile, LayerType, Loader, Properties, PropertyValue, TileLayer,
};

const BLOCKER_LAYERS: [&str; 4] = ["blockers", "blocked", "collision", "collisions"];

/// A tile's tileset, and its number there.
type TileName = (usize, u32);

pub fn read(path: &Path, done: &mut Done) -> Result<Map, Error> {
    let opened = RefCell::new(Vec::new());
    let reader = |path: &Path| {
        opened.borrow_mut().push(path.to_owned());
        let text = files::read_text(path).map_err(std::io::Error::other)?;
        Ok::<_, std::io::Error>(std::io::Cursor::new(text))
    };
    // The `tiled` crate panics on a layer with too little data, and cannot be asked how much
    // there is.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        import(
            &Loader::with_reader(reader)
                .load_tmx_map(path)
                .map_err(Error::new)?,
            done,
        )
    }));
    panic::set_hook(hook);
    done.other_sources.extend(opened.take());
    outcome.unwrap_or_else(|_| Err(Error::new("a layer's data does not fit the map")))
}

fn import(source: &tiled::Map, done: &mut Done) -> Result<Map, Error> {
    let mut map = Map::new(source.width as usize, source.height as usize)?;
    done.other_sources.extend(images(source));
    let (mut terrain, mut blockers) = (Vec::new(), Vec::new());
    let mut pending: Vec<Layer> = source.layers().collect();
    // From the top down.
    while let Some(layer) = pending.pop() {
        let marks_blockers = BLOCKER_LAYERS.contains(&layer.name.trim().to_lowercase().as_str());
        match layer.layer_type() {
            LayerType::Tiles(TileLayer::Infinite(_)) => {
                return Err(Error::new(
                    "the map is infinite: switch that off in Tiled's map properties",
                ));
            }
            LayerType::Tiles(TileLayer::Finite(tiles)) if marks_blockers => blockers.push(tiles),
            _ if marks_blockers => {
                return Err(Error::new(format!(
                    "the layer {:?} must be a tile layer",
                    layer.name
                )));
            }
            LayerType::Tiles(TileLayer::Finite(tiles)) if layer.visible => terrain.push(tiles),
            LayerType::Group(group) if layer.visible => pending.extend(group.layers()),
            _ => done.notes.push(format!(
                "the layer {:?} is left out: it is hidden or has no tiles",
                layer.name
            )),
        }
    }

    let mut kinds = BTreeMap::new();
    for (x, y) in places(map.size()) {
        let fault = |message: &str| Error::new(format!("the tile at x {x}, y {y} {message}"));
        let tile =
            top_tile(&terrain, x, y).ok_or_else(|| fault("is missing: each cell needs terrain"))?;
        if let Entry::Vacant(place) = kinds.entry(name(&tile)) {
            place.insert(Kind::of(&tile).map_err(fault)?);
            if kinds.values().filter(|kind| kind.terrain.is_none()).count()
                > usize::from(Run::TYPES)
            {
                return Err(fault(
                    "is a ninth kind, but a map has at most eight terrain types; tiles with the same `terrain` property count as one",
                ));
            }
        }
    }
    number(&mut kinds, done)?;
    for ((x, y), square) in places(map.size()).zip(&mut map.squares) {
        let kind = &kinds[&name(&top_tile(&terrain, x, y).expect("it was there before"))];
        square.terrain = kind.terrain.expect("every kind is numbered");
        square.is_blocked = kind.is_blocked || top_tile(&blockers, x, y).is_some();
    }
    Ok(map)
}

/// The pictures that a map shows. They are not read, but an output must not replace them.
fn images(source: &tiled::Map) -> Vec<PathBuf> {
    let mut images = Vec::new();
    for set in source.tilesets() {
        images.extend(set.image.clone());
        images.extend(set.tiles().filter_map(|(_, tile)| tile.image.clone()));
    }
    let mut pending: Vec<Layer> = source.layers().collect();
    while let Some(layer) = pending.pop() {
        match layer.layer_type() {
            LayerType::Image(layer) => images.extend(layer.image.clone()),
            LayerType::Group(group) => pending.extend(group.layers()),
            _ => {}
        }
    }
    images.into_iter().map(|image| image.source).collect()
}

fn top_tile<'map>(layers: &[FiniteTileLayer<'map>], x: u16, y: u16) -> Option<LayerTile<'map>> {
    layers
        .iter()
        .find_map(|layer| layer.get_tile(x.into(), y.into()))
}

fn name(tile: &LayerTile) -> TileName {
    (tile.tileset_index(), tile.id())
}

/// What a tile's properties say.
struct Kind {
    terrain: Option<u8>,
    is_blocked: bool,
}

impl Kind {
    fn of(tile: &LayerTile) -> Result<Self, &'static str> {
        let properties = tile
            .get_tile()
            .map(|tile| tile.properties.clone())
            .unwrap_or_default();
        let terrain = property(&properties, "terrain").map(|value| {
            let terrain = match value {
                PropertyValue::IntValue(number) => u8::try_from(*number).ok(),
                PropertyValue::StringValue(text) => text.parse().ok().or_else(|| terrain_of(text.parse().ok()?)),
                _ => None,
            };
            let fault = "has a `terrain` that is not one of the eight terrain types: use 0 to 7, or its letter";
            terrain.filter(|&terrain| terrain < Run::TYPES).ok_or(fault)
        });
        let is_blocked = match property(&properties, "blocked") {
            None => false,
            Some(&PropertyValue::BoolValue(is_blocked)) => is_blocked,
            Some(_) => return Err("has a `blocked` property that is not a bool"),
        };
        Ok(Self {
            terrain: terrain.transpose()?,
            is_blocked,
        })
    }
}

fn property<'a>(properties: &'a Properties, wanted: &str) -> Option<&'a PropertyValue> {
    properties
        .iter()
        .find_map(|(name, value)| name.eq_ignore_ascii_case(wanted).then_some(value))
}

/// Gives each tile without a `terrain` its own number, or else all of them the unused types.
fn number(kinds: &mut BTreeMap<TileName, Kind>, done: &mut Done) -> Result<(), Error> {
    let taken: Vec<_> = kinds.values().filter_map(|kind| kind.terrain).collect();
    let mut open: Vec<_> = kinds
        .iter_mut()
        .filter(|(_, kind)| kind.terrain.is_none())
        .collect();
    let first_set = open.first().map(|&(&(set, _), _)| set);
    let keeps_numbers = open
        .iter()
        .all(|&(&(set, id), _)| Some(set) == first_set && id < u32::from(Run::TYPES));
    let mut unused = (0..Run::TYPES).filter(|terrain| !taken.contains(terrain));
    for (name, kind) in &mut open {
        let (set, id) = (name.0 + 1, name.1);
        kind.terrain = if keeps_numbers {
            Some(id as u8)
        } else {
            unused.next()
        };
        match kind.terrain {
            None => {
                return Err(Error::new(format!(
                    "tile {id} of tileset {set} is a ninth kind, but a map has at most eight terrain types"
                )));
            }
            Some(terrain) if !keeps_numbers => done.notes.push(format!(
                "tile {id} of tileset {set} becomes terrain {terrain}"
            )),
            Some(_) => {}
        }
    }
    Ok(())
}
