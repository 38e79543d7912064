//! Joins the sections into a game, and checks what no single line shows.

use std::collections::{HashMap, HashSet};

use crate::color::Palette;
use crate::diagnostic::{Log, error, quote, warning};
use crate::expand::{self, Scope};
use crate::model::{Entry, Game, Map, Object, ObjectId, ObjectSound, Selector, WinCondition};
use crate::names::{Kind, Name, Names, refuse_use};
use crate::parse::Source;
use crate::parse::levels::{self, Grid};

const FIRST_AS_BACKGROUND: &str = "the first object of the first layer is the background";

/// The game, unless an error stands in the way.
pub(crate) fn assemble(mut source: Source, log: &mut Log) -> Option<Game> {
    let unclosed_comment = source.unclosed_comment.take();
    let game = game(source, log);
    // Authors cut off the end of a file this way, so alone it is no fault.
    if let Some(open) = unclosed_comment.filter(|_| log.has_errors()) {
        log.add(
            warning("this comment is never closed, so the rest of the file is ignored").at(&open),
        );
    }
    game
}

fn game(mut source: Source, log: &mut Log) -> Option<Game> {
    if log.stopped() {
        return None;
    }
    let palette = source.prelude.palette(log);
    let prelude = source.prelude.resolve(&palette, log);
    if source.levels.entries.is_empty() {
        log.add(error("the game has no levels").help("draw one under the heading LEVELS"));
    }
    let missing =
        |name| error(format!("the game has no `{name}`")).help("define it in OBJECTS or LEGEND");
    let (player, background) = (
        source.names.find_for_rules("Player"),
        source.names.find("Background"),
    );
    if player.is_none() {
        log.add(missing("Player"));
    }
    if background.is_none() {
        log.add(
            missing("Background")
                .remedy(FIRST_AS_BACKGROUND)
                .counting(2),
        );
    }
    let objects = objects(&mut source, &palette, log)?;
    let names = &source.names;
    check_aggregates(names, &objects, log);
    if let Some(background) = background {
        check_background(&names[background], &objects, log);
    }
    let every_object = Selector::Any((0..objects.len()).collect());
    for condition in source
        .wins
        .iter()
        .filter(|condition| condition.on.is_none())
    {
        log.mention(objects.len(), &condition.span).then_some(())?;
    }
    let (rules, late_rules) = expand::expand(source.rules, &Scope::new(names, &objects), log);
    for id in player.into_iter().chain(background) {
        if names[id].meaning.kind == Kind::Broken {
            refuse_use(&names[id].word, log);
        }
    }
    let player = player.filter(|_| !log.has_errors())?;
    let background = background
        .map(|id| &names[id].meaning)
        .filter(|it| it.kind != Kind::Aggregate);

    let win_conditions = source.wins.iter().map(|condition| WinCondition {
        line: log.line(&condition.span),
        quantifier: condition.quantifier,
        subject: names[condition.subject].meaning.selector(),
        on: condition
            .on
            .map_or_else(|| every_object.clone(), |on| names[on].meaning.selector()),
    });
    let object_sounds = source
        .sounds
        .objects
        .into_iter()
        .map(|(line, name, trigger, seed)| ObjectSound {
            line,
            objects: names[name].meaning.members.clone(),
            trigger,
            seed,
        });
    let entries = source.levels.entries.into_iter().map(|entry| match entry {
        levels::Entry::Message(text) => Entry::Message(text),
        levels::Entry::Map(grid) => Entry::Map(map(
            &grid,
            log.line(&grid.span),
            names,
            &objects,
            background.map_or(0, |it| it.first),
        )),
    });
    let glyphs = names
        .for_levels()
        .filter(|name| name.meaning.kind != Kind::Property)
        .filter_map(|name| {
            Some((
                name.word.key().parse().ok()?,
                first_in_each_layer(&name.placed, &objects),
            ))
        });
    Some(Game {
        prelude,
        glyphs: glyphs.collect(),
        layers: objects.last()?.layer + 1,
        player: names[player].meaning.selector(),
        rules,
        late_rules,
        win_conditions: win_conditions.collect(),
        event_sounds: source.sounds.events,
        object_sounds: object_sounds.collect(),
        entries: entries.collect(),
        objects,
    })
}

/// Puts the objects in the order of their layers, leaving out empty layers,
/// and renumbers the names to match.
fn objects(source: &mut Source, palette: &Palette, log: &mut Log) -> Option<Vec<Object>> {
    let definitions = &source.objects.list;
    let mut placed = Vec::new();
    if source.layers.count == 0 {
        log.add(
            error("the game has no collision layers")
                .help("list every object under the heading COLLISIONLAYERS"),
        );
    }
    // After another error, an object without a layer is seldom news.
    let faulty = log.has_errors();
    for (id, definition) in definitions.iter().enumerate() {
        let (sprite, name) = (definition.sprite(palette, log), &definition.name);
        if let Some(&listing) = source.layers.places.get(&id) {
            placed.push((listing, id, sprite));
        } else if !faulty {
            let fault = error(format!("{} is in no collision layer", quote(name.text)));
            log.add(
                fault
                    .at(&name.span)
                    .help("add it to a line of COLLISIONLAYERS").remedy("levels leave it out, and rules take it for the first object of the first layer"),
            );
        }
    }
    if placed.len() < definitions.len() && (faulty || !log.is_lenient || placed.is_empty()) {
        if !log.has_errors() {
            log.add(error("no object is in a collision layer"));
        }
        return None;
    }
    placed.sort_unstable();
    let (mut objects, mut new_ids) = (Vec::new(), vec![None; definitions.len()]);
    for (layer, members) in placed.chunk_by(|a, b| a.0.layer == b.0.layer).enumerate() {
        for &(_, id, sprite) in members {
            let name = &definitions[id].name;
            new_ids[id] = Some(objects.len());
            objects.push(Object {
                name: name.key(),
                line: log.line(&name.span),
                layer,
                sprite,
            });
        }
    }
    source.names.renumber(&new_ids);
    Some(objects)
}

fn check_aggregates(names: &Names, objects: &[Object], log: &mut Log) {
    for Name { word, placed, .. } in names
        .for_levels()
        .filter(|name| name.meaning.kind == Kind::Aggregate)
    {
        let mut occupants = HashMap::new();
        let mut members = placed.iter().map(|&id| &objects[id]);
        if let Some((a, b)) =
            members.find_map(|object| Some((occupants.insert(object.layer, object)?, object)))
        {
            let message = format!(
                "{} and {} are on one layer, so they cannot share a cell",
                quote(&a.name),
                quote(&b.name)
            );
            log.add(
                error(message)
                    .at(&word.span)
                    .help("move one of them to another layer; or did you mean `or`?")
                    .remedy("levels get the first of them"),
            );
        }
    }
}

fn check_background(Name { word, meaning, .. }: &Name, objects: &[Object], log: &mut Log) {
    if meaning.kind == Kind::Aggregate {
        log.add(
            error("`Background` cannot be defined with `and`")
                .at(&word.span)
                .remedy(FIRST_AS_BACKGROUND),
        );
    } else if meaning
        .members
        .iter()
        .any(|&id| objects[id].layer != objects[meaning.first].layer)
    {
        log.add(
            error("the objects of `Background` must all be on one layer")
                .at(&word.span)
                .remedy("the first of them and its layer count"),
        );
    }
}

fn first_in_each_layer(members: &[ObjectId], objects: &[Object]) -> Vec<ObjectId> {
    let mut taken = HashSet::new();
    members
        .iter()
        .copied()
        .filter(|&id| taken.insert(objects[id].layer))
        .collect()
}

fn map(grid: &Grid, line: usize, names: &Names, objects: &[Object], background: ObjectId) -> Map {
    let (width, height) = (grid.width, grid.cells.len() / grid.width);
    let by_column =
        || (0..width).flat_map(|x| (0..height).map(move |y| grid.cells[y * width + x] as usize));
    let members = |glyph: usize| first_in_each_layer(&names[grid.glyphs[glyph]].placed, objects);
    let on_floor = |id: &ObjectId| objects[*id].layer == objects[background].layer;
    let floors: Vec<_> = (0..grid.glyphs.len())
        .map(|glyph| members(glyph).into_iter().find(on_floor))
        .collect();
    let floor = by_column()
        .find_map(|glyph| floors[glyph])
        .unwrap_or(background);

    let (mut stacks, mut numbers) = (Vec::new(), HashMap::new());
    let mut of_glyph = vec![None; grid.glyphs.len()];
    let cells = by_column().map(|glyph| {
        *of_glyph[glyph].get_or_insert_with(|| {
            let mut stack = members(glyph);
            stack.extend(floors[glyph].is_none().then_some(floor));
            stack.sort_unstable();
            *numbers.entry(stack.clone()).or_insert_with(|| {
                stacks.push(stack);
                stacks.len() as u32 - 1
            })
        })
    });
    let cells = cells.collect();
    Map {
        line,
        width,
        height,
        stacks,
        cells,
    }
}
