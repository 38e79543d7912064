//! Proves limits on objects that rules make only by using others up, as a door that opens is made.

use std::collections::HashMap;

use super::pattern::{Group, Slot};
use super::set::{EMPTY, Set, Value};

/// A layer, and an object of it.
pub type Place = (usize, Value);

/// Beyond this many pairs of an object and a rule, no limit is sought.
const MAX_WORK: usize = 200_000;

/// Some objects, by layer.
#[derive(Clone, Default)]
struct Family(HashMap<usize, Set>);

impl Family {
    fn of(&self, layer: usize) -> Set {
        self.0.get(&layer).copied().unwrap_or(Set::NONE)
    }

    fn with(&self, layer: usize, objects: Set) -> Self {
        let mut larger = self.clone();
        larger.0.insert(layer, self.of(layer) | objects);
        larger
    }

    /// The most members that one use of a rule can add.
    fn gain(&self, writes: &[&Slot]) -> isize {
        let in_slot = |slot: &&Slot| {
            let (members, before) = (self.of(slot.layer), slot.before.objects);
            let others = before - members;
            if slot.objects_after(others).meets(members) {
                1
            } else {
                -isize::from(others.is_empty() && !slot.objects_after(before).meets(members))
            }
        };
        writes.iter().map(in_slot).sum()
    }

    /// Adds what the rules make its members of, until none can add to their number.
    fn close(mut self, rules: &[Vec<&Slot>]) -> Option<Self> {
        while let Some(writes) = rules.iter().find(|writes| self.gain(writes) > 0) {
            let sources = writes.iter().filter(|slot| !slot.before.objects.has(EMPTY));
            self = sources
                .map(|slot| self.with(slot.layer, slot.before.objects))
                .find(|larger| larger.gain(writes) < self.gain(writes))?;
        }
        Some(self)
    }
}

/// The most that any level can ever hold of each of some objects, where that can be proved.
/// `levels` has how many of each object every level begins with.
pub fn limits(
    objects: &[Place],
    levels: &[HashMap<Place, usize>],
    groups: &[Group],
) -> HashMap<Place, usize> {
    let rules: Vec<Vec<&Slot>> = (groups.iter().flat_map(|group| &group.rules))
        .map(|rule| {
            let cells = rule.brackets.iter().flat_map(|bracket| bracket.cells());
            let slots = cells.flat_map(|cell| &cell.slots);
            slots
                .filter(|slot| slot.puts() || !slot.drawn.is_empty())
                .collect()
        })
        .filter(|writes: &Vec<_>| !writes.is_empty())
        .collect();
    if objects.len() * rules.len() > MAX_WORK {
        return HashMap::new();
    }
    let limit = |&(layer, value): &Place| {
        let family = Family::default()
            .with(layer, Set::of(value))
            .close(&rules)?;
        let members = |level: &HashMap<Place, usize>| {
            let counts = level
                .iter()
                .filter(|&(&(layer, value), _)| family.of(layer).has(value));
            counts.map(|(_, count)| count).sum()
        };
        Some(((layer, value), levels.iter().map(members).max()?))
    };
    objects.iter().filter_map(limit).collect()
}

#[cfg(test)]
mod tests {
    /// The bytes for matches, with 2 doors and 1 player in a level of 100 cells.
    fn match_bytes(more_rules: &str) -> u32 {
        let objects = ["Background", "Player", "Switch", "Door", "Open"]
            .map(|name| format!("{name}\nred\n\n"));
        let source = format!(
            "objects\n{}legend\n. = Background\nP = Player\nS = Switch\nD = Door\n\
             sounds\ncollisionlayers\nBackground\nSwitch, Open\nPlayer, Door\n\
             rules\n[ > Player ] [ Door ] -> [ Player ] [ Open ]\n\
             [ Switch no Player ] [ Open ] -> [ Switch ] [ Door ]\n{more_rules}\n\
             winconditions\nlevels\nPSDD......\n{}",
            objects.concat(),
            "..........\n".repeat(9)
        );
        let reading = bytecell_puzzlescript::read(source.as_bytes());
        let game = reading
            .game
            .as_ref()
            .unwrap_or_else(|| panic!("{}", reading.render("game", false)));
        crate::compile(game)
            .unwrap()
            .layout()
            .region_bytes(bytecell::Region::Matches)
    }

    #[test]
    fn doors_that_only_open_and_close_need_room_for_themselves_alone() {
        assert_eq!(match_bytes(""), 2 * (1 + 2) + 2);
        for growth in [
            "[ action Player | ] -> [ Player | Door ]",
            "[ action Player ] [ Open | ] -> [ Player ] [ Door | Door ]",
            "[ action Player | ] -> [ Player | random Open ]",
        ] {
            assert!(match_bytes(growth) > 64, "{growth}");
        }
    }
}
