//! Imports a map from Tiled.

mod cells;
mod document;

use crate::done::Done;
use crate::map::{places, terrain_of};
use crate::{Error, Map};
use bytecell::map::Run;
use bytecell_editor::Square;
use document::{Fetch, flag, list, text, word};
use serde_json::Value;
use std::collections::btree_map::{BTreeMap, Entry};
use std::path::Path;

const BLOCKER_LAYERS: [&str; 4] = ["blockers", "blocked", "collision", "collisions"];

/// A tile's tileset, and its number there.
type TileName = (usize, u32);

/// Reads a map and its tilesets through `fetch`.
pub fn read(path: &Path, fetch: Fetch<'_>, done: &mut Done) -> Result<Map, Error> {
    let source = document::read(path, fetch)?;
    if flag(&source["infinite"]) == Some(true) {
        return Err(Error::new(
            "the map is infinite: switch that off in Tiled's map properties",
        ));
    }
    let size = document::number(&source["width"]).zip(document::number(&source["height"]));
    let (width, height) = size.ok_or_else(|| {
        Error::new("this is no map of Tiled's: its width and height are not both whole numbers")
    })?;
    let mut map = Map::new(width as usize, height as usize)?;
    let tilesets = list(&source["tilesets"])
        .iter()
        .map(|set| Tileset::read(set, path, fetch, done));
    let tilesets = tilesets.collect::<Result<Vec<_>, _>>()?;
    let mut layers = Layers {
        terrain: vec![0; map.squares.len()],
        is_blocked: vec![false; map.squares.len()],
    };
    layers.add(&source, Role::Terrain, path, done)?;

    if layers.terrain.iter().all(|&tile| tile == 0) {
        return Err(Error::new(
            "no visible tile layer has a tile: paint the terrain on one, as objects are not read",
        ));
    }

    let (mut kinds, mut names) = (BTreeMap::new(), Vec::new());
    for ((x, y), &tile) in places(map.size()).zip(&layers.terrain) {
        let fault = |message: &str| Error::new(format!("the tile at x {x}, y {y} {message}"));
        if tile == 0 {
            return Err(fault(
                "is missing: each cell needs terrain, so fill a layer under the others",
            ));
        }
        let sets = tilesets
            .iter()
            .enumerate()
            .filter(|(_, set)| set.first <= tile);
        let (index, set) = sets
            .max_by_key(|(_, set)| set.first)
            .ok_or_else(|| fault("is in no tileset"))?;
        names.push((index, tile - set.first));
        if let Entry::Vacant(place) = kinds.entry((index, tile - set.first)) {
            place.insert(Kind::of(set.tile(tile - set.first)).map_err(fault)?);
            if kinds.values().filter(|kind| kind.terrain.is_none()).count()
                > usize::from(Run::TYPES)
            {
                return Err(fault(
                    "is a ninth kind, but a map has at most eight terrain types: give the tiles a custom property `terrain`, from 0 to 7, by which several can share a type",
                ));
            }
        }
    }
    number(&mut kinds, done)?;
    for ((square, name), is_blocked) in map.squares.iter_mut().zip(names).zip(layers.is_blocked) {
        let terrain = kinds[&name].terrain.expect("every kind is numbered");
        *square = Square::new(terrain, kinds[&name].is_blocked || is_blocked);
    }
    Ok(map)
}

/// Notes the picture that part of a file shows. It is not read, but no output may replace it.
fn note_image(part: &Value, file: &Path, done: &mut Done) {
    done.other_sources.extend(
        part["image"]
            .as_str()
            .map(|name| file.with_file_name("").join(name)),
    );
}

struct Tileset {
    /// The number by which layers know its first tile.
    first: u32,
    content: Value,
}

impl Tileset {
    fn read(entry: &Value, map: &Path, fetch: Fetch<'_>, done: &mut Done) -> Result<Self, Error> {
        let file = entry["source"]
            .as_str()
            .map(|name| map.with_file_name("").join(name));
        done.other_sources.extend(file.clone());
        let content = match &file {
            Some(file) => document::read(file, fetch)
                .map_err(|error| Error::new(format!("its tileset {error}")))?,
            None => entry.clone(),
        };
        if !content["tileproperties"].is_null() {
            return Err(Error::new(
                "a tileset is in the JSON of Tiled 1.1: save it as \"JSON\" with a later Tiled",
            ));
        }
        for part in list(&content["tiles"]).iter().chain([&content]) {
            note_image(part, file.as_deref().unwrap_or(map), done);
        }
        Ok(Self {
            first: document::number(&entry["firstgid"]).unwrap_or(1),
            content,
        })
    }

    fn tile(&self, id: u32) -> &Value {
        let mut tiles = list(&self.content["tiles"]).iter();
        tiles
            .find(|tile| document::number(&tile["id"]) == Some(id))
            .unwrap_or(&Value::Null)
    }
}

/// What a layer is for. A group hands that on to the layers in it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Terrain,
    Hidden,
    Blockers,
}

/// What the layers so far make of each cell.
struct Layers {
    terrain: Vec<u32>,
    is_blocked: Vec<bool>,
}

impl Layers {
    /// Lays those of a map or a group on top, from the lowest up.
    fn add(&mut self, group: &Value, role: Role, map: &Path, done: &mut Done) -> Result<(), Error> {
        for layer in list(&group["layers"]) {
            let name = text(&layer["name"]);
            let role = match flag(&layer["visible"]) {
                _ if BLOCKER_LAYERS.contains(&word(&layer["name"]).as_str()) => Role::Blockers,
                Some(false) if role == Role::Terrain => Role::Hidden,
                _ => role,
            };
            note_image(layer, map, done);
            match (word(&layer["type"]).as_str(), role) {
                ("group", _) => self.add(layer, role, map, done)?,
                ("tilelayer", Role::Terrain | Role::Blockers) => {
                    let tiles = cells::read(layer, self.terrain.len()).map_err(Error::new)?;
                    for (cell, tile) in tiles.into_iter().enumerate().filter(|&(_, tile)| tile != 0)
                    {
                        match role {
                            Role::Blockers => self.is_blocked[cell] = true,
                            _ => self.terrain[cell] = tile,
                        }
                    }
                }
                (_, Role::Blockers) => {
                    return Err(Error::new(format!(
                        "the layer {name:?} must be a tile layer: paint the blockers as tiles, or rename it"
                    )));
                }
                _ => done.notes.push(format!(
                    "the layer {name:?} is left out: it is hidden or has no tiles"
                )),
            }
        }
        Ok(())
    }
}

/// What a tile's properties say.
struct Kind {
    terrain: Option<u8>,
    is_blocked: bool,
}

impl Kind {
    fn of(tile: &Value) -> Result<Self, &'static str> {
        let property = |wanted: &str| {
            let mut all = list(&tile["properties"]).iter();
            all.find(|property| word(&property["name"]) == wanted)
        };
        let terrain = property("terrain").map(|property| {
            let value = &property["value"];
            let terrain = document::number(value).and_then(|number| number.try_into().ok());
            let terrain = terrain.or_else(|| terrain_of(word(value).parse().ok()?));
            let fault = "has a `terrain` that is not one of the eight terrain types: use 0 to 7, or its letter";
            terrain.filter(|&terrain| terrain < Run::TYPES).ok_or(fault)
        });
        let is_blocked = property("blocked").map_or(Some(false), |property| {
            flag(&property["value"]).filter(|_| word(&property["type"]) == "bool")
        });
        Ok(Self {
            terrain: terrain.transpose()?,
            is_blocked: is_blocked.ok_or("has a `blocked` property that is not a bool")?,
        })
    }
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
                    "tile {id} of tileset {set} is a ninth kind, but a map has at most eight terrain types: give it a custom property `terrain`, from 0 to 7"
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
