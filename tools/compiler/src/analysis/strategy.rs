//! The least work that applies a rule exactly as PuzzleScript would.
//!
//! PuzzleScript collects every match of every bracket, then tries each
//! combination in order, testing it again first. Most rules need less.

use bytecell_puzzlescript::model::Direction;

use super::interplay::{feeds, needs_another_pass, spoils};
use super::pattern::{Bracket, Pattern, Rule, Slot};
use super::reach::Universe;
use super::set::Set;

pub struct Strategy<'a> {
    /// Brackets of which one match is as good as many.
    pub guards: Vec<&'a Bracket>,
    pub rest: Rest<'a>,
}

pub enum Rest<'a> {
    /// Every bracket is a guard.
    Nothing,
    /// Each match is written as soon as it is found.
    AsFound(&'a Bracket),
    /// The matches are collected first.
    Collected {
        brackets: Vec<&'a Bracket>,
        /// Whether it matters that a horizontal rule goes row by row.
        by_rows: bool,
    },
}

/// Whether one of a rule's own writes can end a match of this cell.
pub fn can_spoil(rule: &Rule, cell: &Pattern) -> bool {
    rule.writers().any(|write| spoils(write, cell))
}

/// `counted` is for a rule of a random group, whose every combination counts.
pub fn strategy(rule: &Rule, counted: bool) -> Strategy<'_> {
    let is_ordered = counted || rule.draws();
    let writers = rule
        .brackets
        .iter()
        .filter(|bracket| bracket.writes())
        .count();
    let is_passive =
        |bracket: &Bracket| !bracket.writes() && !bracket.cells().any(|cell| can_spoil(rule, cell));
    // A passive bracket only has the brackets before it gone through again. That
    // is idle if there are none, or if the rule is done after one pass.
    let is_done_at_once = !needs_another_pass(std::slice::from_ref(rule));
    let (mut guards, mut brackets) = (Vec::new(), Vec::new());
    for bracket in &rule.brackets {
        let repeats_idly = is_done_at_once || brackets.is_empty() && writers <= 1;
        match !is_ordered && repeats_idly && is_passive(bracket) {
            true => guards.push(bracket),
            false => brackets.push(bracket),
        }
    }
    // The matches of a lone horizontal bracket in different rows share no cell,
    // and column order already goes through each row from the left.
    let is_horizontal = matches!(rule.direction, Direction::Left | Direction::Right);
    let active = brackets
        .iter()
        .filter(|bracket| !is_passive(bracket))
        .count();
    let by_rows = is_horizontal && (is_ordered || active > 1);
    let rest = match brackets[..] {
        [] => Rest::Nothing,
        [bracket]
            if !by_rows && bracket.runs.len() == 1 && (counted || !feeds_ahead(rule, bracket)) =>
        {
            Rest::AsFound(bracket)
        }
        _ => Rest::Collected { brackets, by_rows },
    };
    Strategy { guards, rest }
}

/// Whether writing one match can make another that the search has yet to reach.
fn feeds_ahead(rule: &Rule, bracket: &Bracket) -> bool {
    let ascends = matches!(rule.direction, Direction::Down | Direction::Right);
    let cells = || bracket.cells().enumerate();
    cells().any(|(written, write)| {
        cells().any(|(tested, test)| {
            written != tested && (written > tested) == ascends && feeds(write, test)
        })
    })
}

/// The layer and the objects of which a bracket leaves none anywhere, if there are any.
pub fn swept(bracket: &Bracket, universe: &Universe, late: bool) -> Option<(usize, Set)> {
    let slots = || bracket.cells().flat_map(|cell| &cell.slots);
    let takes_any_motion =
        |slot: &Slot| slot.test.motions == universe.motions(slot.layer, slot.test.objects, late);
    let is_choosy = |slot: &&Slot| {
        !slot
            .test
            .objects
            .covers(universe.layers[slot.layer].objects)
    };
    let [slot] = slots().filter(is_choosy).collect::<Vec<_>>()[..] else {
        return None;
    };
    let gone = slot.test.objects - slot.after().objects;
    let is_plain = bracket.cells().count() == 1 && !bracket.cells().any(Pattern::draws);
    (is_plain && slots().all(takes_any_motion)).then_some((slot.layer, gone))
}
