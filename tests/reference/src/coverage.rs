//! Counts which features of the language a set of cases really exercises.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use bytecell_puzzlescript::model::{Entry, Game, Quantifier, Selector};

use crate::generate::Case;
use crate::trace::{Run, play};

/// Each counts when a rule with that word changes something or gives a command.
const RULE_WORDS: [&str; 30] = [
    ">",
    "<",
    "^",
    "v",
    "up",
    "down",
    "left",
    "right",
    "action",
    "stationary",
    "moving",
    "orthogonal",
    "horizontal",
    "vertical",
    "parallel",
    "perpendicular",
    "no",
    "randomdir",
    "...",
    "+",
    "late",
    "rigid",
    "cancel",
    "restart",
    "checkpoint",
    "win",
    "message",
    "sfx0",
    "sfx10",
    "random",
];

/// Each counts when the reference engine reports it.
const EVENTS: [&str; 17] = [
    "won",
    "again",
    "messages",
    "sfx",
    "sounds",
    "draws",
    "loop_limit",
    "loop jump",
    "rigid retry",
    "undo key",
    "restart key",
    "require_player_movement",
    "next map",
    "move sound",
    "cantmove sound",
    "create sound",
    "destroy sound",
];

/// For each feature, the number of cases that used it.
#[derive(Default)]
pub struct Coverage(BTreeMap<&'static str, usize>);

impl Coverage {
    /// Plays a case on the reference engine and counts it.
    ///
    /// # Panics
    /// If the case cannot be played.
    pub fn add(&mut self, case: &Case) {
        let game = bytecell_puzzlescript::read(case.source.as_bytes())
            .game
            .expect("a valid game");
        let run =
            play(&game, case.entry, &case.seed, &case.inputs, usize::MAX).expect("a playable case");
        let lines = case
            .source
            .lines()
            .zip(1..)
            .filter(|(_, line)| run.effective_lines.contains(line));
        let rules: Vec<_> = lines.map(|(text, _)| text.to_lowercase()).collect();
        let words: BTreeSet<_> = rules.iter().flat_map(|rule| rule.split(' ')).collect();
        let features = (RULE_WORDS
            .map(|word| (word, words.contains(word)))
            .into_iter())
        .chain(EVENTS.map(|event| (event, run.happened.contains(event))))
        .chain(shapes(&game, &run, case));
        for (feature, used) in features {
            *self.0.entry(feature).or_default() += usize::from(used);
        }
    }

    /// The features that fewer than `cases` cases have used.
    pub fn rarer_than(&self, cases: usize) -> Vec<&'static str> {
        self.0
            .iter()
            .filter(|&(_, &count)| count < cases)
            .map(|(&feature, _)| feature)
            .collect()
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(feature, count)| writeln!(f, "{count:6} {feature}"))
    }
}

/// The features that are neither one word nor one event.
fn shapes(game: &Game, run: &Run, case: &Case) -> Vec<(&'static str, bool)> {
    let groups = game.rules.iter().chain(&game.late_rules);
    let rules = groups.flat_map(|group| group.rules.iter().map(|rule| (group.random, rule)));
    let effective: Vec<_> = rules
        .filter(|(_, rule)| run.effective_lines.contains(&rule.line))
        .collect();
    let brackets = || effective.iter().flat_map(|(_, rule)| &rule.brackets);
    let wins = || {
        game.win_conditions
            .iter()
            .filter(|_| run.happened.contains("won"))
    };
    let won_by = |quantifier| wins().any(|condition| condition.quantifier == quantifier);
    let is_aggregate = |selector: &Selector| matches!(selector, Selector::All(_));
    vec![
        ("random group", effective.iter().any(|&(random, _)| random)),
        (
            "random object",
            brackets()
                .flat_map(|bracket| bracket.runs.iter().flatten())
                .any(|cell| cell.random.len() > 1),
        ),
        (
            "several brackets",
            effective.iter().any(|(_, rule)| rule.brackets.len() > 1),
        ),
        (
            "two ellipses",
            brackets().any(|bracket| bracket.runs.len() == 3),
        ),
        ("win by all", won_by(Quantifier::All)),
        ("win by some", won_by(Quantifier::Some)),
        ("win by no", won_by(Quantifier::No)),
        (
            "win by an aggregate",
            wins().any(|condition| is_aggregate(&condition.subject) || is_aggregate(&condition.on)),
        ),
        ("aggregate player", is_aggregate(&game.player)),
        (
            "property player",
            matches!(&game.player, Selector::Any(ids) if ids.len() > 1),
        ),
        (
            "run_rules_on_level_start",
            game.prelude.run_rules_on_level_start,
        ),
        ("noundo", game.prelude.no_undo && case.inputs.contains('Z')),
        (
            "norestart",
            game.prelude.no_restart && case.inputs.contains('X'),
        ),
        ("noaction", game.prelude.no_action),
        ("tick", case.inputs.contains('T')),
        ("over 8 layers", game.layers > 8),
        (
            "over 256 cells",
            matches!(&game.entries[case.entry], Entry::Map(map) if map.cells.len() > 256),
        ),
    ]
}
