//! Runs every analysis of a game, in the order that they need each other.

use bytecell_puzzlescript::model::{Entry, Game, Map, Quantifier, Selector, WinCondition};

use crate::Error;
use crate::analysis::census::{Census, Observed};
use crate::analysis::index::{Index, List};
use crate::analysis::pattern::{self, Bracket, Group, Objects, Pattern};
use crate::analysis::reach::{Features, Universe};
use crate::analysis::simplify::simplify;
use crate::analysis::sleep::Sleep;
use crate::packing::{Packing, empty_layout};
use crate::sounds::Sounds;

const MAX_RIGID_GROUPS: usize = 30;
const MAX_BRACKETS: usize = 16;

/// A win condition, as cells to look for.
pub struct Goal {
    pub line: usize,
    /// Whether it holds when one is found, or when none is.
    pub is_wanted: bool,
    pub brackets: Vec<Bracket>,
}

pub struct Plan<'a> {
    pub game: &'a Game,
    pub objects: Objects,
    pub groups: Vec<Group>,
    /// The cells that take the input.
    pub players: Vec<Bracket>,
    pub goals: Vec<Goal>,
    pub universe: Universe,
    pub features: Features,
    pub census: Census,
    pub index: Index,
    pub sleep: Sleep,
    pub packing: Packing,
    pub sounds: Sounds,
    /// The most cells along the side of any level.
    pub longest_side: usize,
}

impl<'a> Plan<'a> {
    pub fn new(game: &'a Game) -> Result<Self, Error> {
        check_rules(game)?;
        let objects = Objects::new(game).map_err(|line| Error {
            line: Some(line),
            what: "objects in one layer",
            figure: usize::from(u8::MAX) + 1,
            limit: u8::MAX.into(),
        })?;
        let is_map = |entry: &'a Entry| match entry {
            Entry::Map(map) => Some(map),
            Entry::Message(_) => None,
        };
        let maps: Vec<&Map> = game.entries.iter().filter_map(is_map).collect();
        // These refusals come first, as the analyses of a huge game take a while.
        empty_layout(&maps, 1)?;
        let sounds = Sounds::new(game, &objects)?;
        let mut groups = pattern::groups(game, &objects);
        let mut universe = Universe::of_maps(game, &objects, maps.iter().copied());
        universe.close(&groups);
        universe.prune(&mut groups);
        groups.iter_mut().for_each(simplify);
        let features = Features::new(game, &objects, &maps, &mut groups);

        let possible = |patterns: Vec<Pattern>| -> Vec<Bracket> {
            let narrowed = patterns
                .into_iter()
                .filter_map(|cell| universe.narrowed(cell, true));
            narrowed.map(Bracket::single).collect()
        };
        let players = possible(objects.selected(&game.player));
        let goal = |condition: &WinCondition| Goal {
            line: condition.line,
            is_wanted: condition.quantifier == Quantifier::Some,
            brackets: possible(witnesses(condition, &objects)),
        };
        let goals: Vec<Goal> = game.win_conditions.iter().map(goal).collect();

        let census = Census::new(&objects, &maps, &groups);
        let index = index(&groups, &players, &goals, &universe, &census);
        Ok(Self {
            game,
            sleep: Sleep::new(&groups, &universe, &index),
            packing: Packing::new(game, &maps, &groups, &universe)?,
            sounds,
            longest_side: maps
                .iter()
                .map(|map| map.width.max(map.height))
                .max()
                .unwrap_or(0),
            objects,
            groups,
            players,
            goals,
            universe,
            features,
            census,
            index,
        })
    }

    /// The most cells that the lists can ever hold together.
    pub fn most_listed(&self) -> usize {
        let census = &self.census;
        let lists = self.index.lists.iter();
        // A cell stays among the movers when its object is replaced, so only a fixed cast bounds those.
        let moving = self.universe.layers.iter().enumerate();
        let movers = moving.map(
            |(number, layer)| match census.is_fixed(number, layer.moving) {
                true => census.bound(number, layer.moving),
                false => census.most_cells,
            },
        );
        let is_rigid = self.groups.iter().any(|group| group.rigid.is_some());
        let movers = if is_rigid { usize::MAX } else { movers.sum() };
        // While lists are brought up to date, they hold cells of the old board and the new.
        let twice =
            |list: &List| (2 * census.bound(list.layer, list.objects)).min(census.most_cells);
        movers.min(census.most_cells) + lists.map(twice).sum::<usize>()
    }

    /// Chooses the lists and the sleepers again, after a rehearsal.
    pub fn revise(&mut self, observed: &Observed) {
        self.census.correct(observed);
        self.index = index(
            &self.groups,
            &self.players,
            &self.goals,
            &self.universe,
            &self.census,
        );
        self.sleep = Sleep::new(&self.groups, &self.universe, &self.index);
    }
}

fn index(
    groups: &[Group],
    players: &[Bracket],
    goals: &[Goal],
    universe: &Universe,
    census: &Census,
) -> Index {
    let rules = groups.iter().flat_map(|group| &group.rules);
    let searched = (rules.flat_map(|rule| &rule.brackets).chain(players))
        .chain(goals.iter().flat_map(|goal| &goal.brackets));
    Index::new(searched, universe, census)
}

fn check_rules(game: &Game) -> Result<(), Error> {
    let mut rigid_groups = 0;
    for group in game.rules.iter().chain(&game.late_rules) {
        rigid_groups += usize::from(group.rules.iter().any(|rule| rule.rigid));
        for rule in &group.rules {
            let line = Some(rule.line);
            let cells = rule
                .brackets
                .iter()
                .flat_map(|bracket| &bracket.runs)
                .flatten();
            let pool = cells.map(|cell| cell.random.len()).max().unwrap_or(0);
            Error::limit("rigid groups", rigid_groups, MAX_RIGID_GROUPS, line)?;
            Error::limit(
                "brackets in one rule",
                rule.brackets.len(),
                MAX_BRACKETS,
                line,
            )?;
            Error::limit("objects to draw one from", pool, u8::MAX.into(), line)?;
        }
    }
    Ok(())
}

/// The cells that decide a condition: for `some` and `no`, a subject on the second
/// term; for `all`, one that is not.
fn witnesses(condition: &WinCondition, objects: &Objects) -> Vec<Pattern> {
    let subjects = objects.selected(&condition.subject);
    let seconds = match (condition.quantifier, &condition.subject, &condition.on) {
        (Quantifier::All, ..) => objects.unselected(&condition.on),
        (_, Selector::Any(subject) | Selector::All(subject), Selector::Any(on))
            if subject.iter().all(|object| on.contains(object)) =>
        {
            return subjects;
        }
        _ => objects.selected(&condition.on),
    };
    let both = |subject: &Pattern| -> Vec<Pattern> {
        let with = |second: &Pattern| {
            Pattern::testing(subject.object_tests().chain(second.object_tests()))
        };
        seconds.iter().map(with).collect()
    };
    subjects.iter().flat_map(both).collect()
}
