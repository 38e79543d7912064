//! Where a player is, and how that outlives an edit of the game.

use std::hash::{DefaultHasher, Hash, Hasher};

use bytecell::trace::MAX_AGAIN;
use bytecell::{Events, Game, Input, Rules, Storage};
use bytecell_pipeline::Project;
use bytecell_puzzlescript::model::Entry;

/// Where the player is in one version of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Past the last entry is the ending.
    pub entry: u16,
    /// Since the level was started, without the turns of `again`.
    pub moves: Vec<Input>,
}

/// A place in terms that hold for other versions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// Counting from 1. One past the last stands for the last.
    pub level: u16,
    /// A hash of the map on which the moves were made.
    pub map: Option<u64>,
    /// As in a [`Place`].
    pub moves: Vec<Input>,
}

impl Place {
    /// The start of an entry.
    pub fn at(entry: u16) -> Self {
        let moves = Vec::new();
        Self { entry, moves }
    }

    /// The level being played, or the one after a message.
    pub fn level(&self, project: &Project) -> Option<u16> {
        let found = project.levels().find(|&(_, entry)| entry >= self.entry);
        found.map(|(level, _)| level)
    }

    /// What another version needs to know of it.
    pub fn bookmark(&self, project: &Project) -> Bookmark {
        Bookmark {
            level: self.level(project).unwrap_or(u16::MAX),
            map: self.map(project),
            moves: self.moves.clone(),
        }
    }

    /// Objects count by name, as an edit can change their numbers.
    fn map(&self, project: &Project) -> Option<u64> {
        let Entry::Map(map) = project.game.entries.get(usize::from(self.entry))? else {
            return None;
        };
        let mut hasher = DefaultHasher::new();
        (map.width, &map.cells).hash(&mut hasher);
        for stack in &map.stacks {
            let mut names = Vec::from_iter(stack.iter().map(|&id| &project.game.objects[id].name));
            names.sort();
            names.hash(&mut hasher);
        }
        Some(hasher.finish())
    }
}

impl Bookmark {
    /// The same level in some version, and the same moves if its map is the same.
    pub fn place_in(&self, project: &Project) -> Place {
        let kept = project.levels().take(self.level.into()).last();
        let mut place = Place::at(kept.map_or(0, |(_, entry)| entry));
        if place.map(project) == self.map {
            place.moves.clone_from(&self.moves);
        }
        place
    }
}

/// Plays moves again in a level that has just started with `events`, and gives those of the last
/// turn. It is `None` if they now win, which would lose the level.
pub fn replay<S: Storage, R: Rules>(
    game: &mut Game<S, R>,
    mut events: Events,
    moves: &[Input],
) -> Option<Events> {
    let settle = |game: &mut Game<S, R>, mut events: Events| {
        for _ in 0..MAX_AGAIN {
            if !events.contains(Events::AGAIN) {
                break;
            }
            events = game.press(Input::Tick, &mut ());
        }
        Some(events).filter(|it| !it.contains(Events::WON))
    };
    for &input in moves {
        settle(game, events)?;
        events = game.press(input, &mut ());
        events = settle(game, events)?;
    }
    Some(events)
}
