//! The solver's answers, beside those of a plain search on the reference engine.

use std::collections::{HashSet, VecDeque};
use std::num::NonZero;
use std::time::Duration;

use bytecell::{Cartridge, Engine};
use bytecell_host::Host;
use bytecell_puzzlescript::model::Game;
use bytecell_solver::{Error, Limit, Outcome, Report, Search};

fn game(rules: &str, map: &str) -> Game {
    let source = format!(
        "OBJECTS\nBackground .\nblack\nGoal G\nred\nPlayer P\nblue\nCrate C\nbrown\nWall #\ngrey\n\
         LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nGoal\nPlayer, Crate, Wall\n\
         RULES\n[ > Player | Crate ] -> [ > Player | > Crate ]\n{rules}\n\
         WINCONDITIONS\nall Goal on Crate\nLEVELS\n{map}"
    );
    bytecell_puzzlescript::read(source.as_bytes()).game.unwrap()
}

fn solve(search: Search<'_>, game: &Game, entry: u16) -> Result<Report, Error> {
    let host = Host::for_level(&bytecell_compiler::compile(game).unwrap(), entry);
    search.solve_games(|| host.game(0), entry)
}

fn outcome(rules: &str, map: &str) -> Outcome {
    solve(Search::new(), &game(rules, map), 0).unwrap().outcome
}

fn letters(outcome: &Outcome) -> Option<String> {
    let Outcome::Solved(inputs) = outcome else {
        return None;
    };
    Some(inputs.iter().map(|it| char::from(it.letter())).collect())
}

const YARD: &str = "P......\n..C.C..\n..#C#..\n.......\nG..G..G";

#[test]
fn a_stuck_crate_has_no_solution() {
    let report = solve(Search::new(), &game("", "CP..G"), 0).unwrap();
    assert_eq!(report.outcome, Outcome::NoSolution);
    assert_eq!(report.progress.boards, 4);
}

#[test]
fn any_number_of_threads_gives_the_same_report() {
    let [one, five, most] = [1, 5, usize::MAX].map(|threads| {
        let search = Search::new().with_threads(NonZero::new(threads).unwrap());
        solve(search, &game("", YARD), 0).unwrap()
    });
    assert!(letters(&one.outcome).is_some() && one.progress.boards > 10_000);
    assert_eq!([&five, &most], [&one, &one]);
}

#[test]
fn the_interpreter_gives_the_same_report() {
    let game = game("", YARD);
    let cartridge = bytecell_compiler::compile(&game).unwrap().cartridge();
    let interpreted = Search::new().solve(|| Engine::new(Cartridge::trusted(&cartridge)), 0);
    assert_eq!(interpreted, solve(Search::new(), &game, 0));
}

#[test]
fn limits_are_not_taken_for_no_solution() {
    for (search, limit) in [
        (Search::new().with_time(Duration::ZERO), Limit::Time),
        (Search::new().with_memory(10_000), Limit::Memory),
    ] {
        let report = solve(search, &game("", YARD), 0).unwrap();
        assert_eq!(report.outcome, Outcome::GaveUp(limit));
    }
}

#[test]
fn hidden_state_is_not_taken_for_no_solution() {
    let chance = "random [ action Player | no Crate ] -> [ Player | Goal ]";
    let checkpoint = "[ action Player ] -> checkpoint\nlate [ Player Goal ] -> restart";
    for rules in [chance, checkpoint] {
        assert_eq!(outcome(rules, "CP.G"), Outcome::GaveUp(Limit::HiddenState));
    }
}

#[test]
fn a_solution_that_rests_on_chance_replays() {
    let rules = "[ Player ] [ stationary Crate ] -> [ Player ] [ randomdir Crate ]";
    let map = "P#....\n.#.C..\n.#...G";
    let letters = letters(&outcome(rules, map)).unwrap();
    let trace = bytecell_reference::replay(&game(rules, map), 0, "1", &letters).unwrap();
    assert!(trace["steps"][letters.len() - 1]["won"].is_string());
}

#[test]
fn what_cannot_be_searched_is_an_error() {
    let blink = "[ Crate ] -> [ Wall action Background ] again\n\
                 [ Wall stationary Background ] -> [ Crate Background ] again";
    let endless = solve(Search::new(), &game(blink, "P..C\nG..."), 0);
    assert_eq!(endless, Err(Error::Endless));
    let past_the_end = solve(Search::new(), &game("", "PCG"), 1);
    assert_eq!(past_the_end, Err(Error::NoSuchLevel));
}

/// The first of the shortest solutions, or `Some(None)` if there is none.
fn plain_search(game: &Game, entry: usize) -> Option<Option<String>> {
    let inputs = if game.prelude.no_action {
        "UDLR"
    } else {
        "UDLRA"
    };
    let (mut queue, mut seen) = (VecDeque::from([String::new()]), HashSet::new());
    while let Some(route) = queue.pop_front() {
        let mut run = bytecell_reference::play(game, entry, "1", &route, 20_000).ok()?;
        let is_hidden = run.happened.contains("draws") || run.happened.contains("checkpoint");
        (!is_hidden && seen.len() < 40).then_some(())?;
        if run.happened.contains("won") {
            return Some(Some(route));
        }
        if seen.insert(run.boards.pop()?) {
            queue.extend(inputs.chars().map(|input| format!("{route}{input}")));
        }
    }
    Some(None)
}

#[test]
fn generated_games_agree_with_a_plain_search() {
    let (mut solved, mut unsolvable) = (0, 0);
    for case in (0..200).map(bytecell_reference::generate) {
        let game = bytecell_puzzlescript::read(case.source.as_bytes()).game;
        let game = game.unwrap();
        let Some(expected) = plain_search(&game, case.entry) else {
            continue;
        };
        let report = solve(Search::new(), &game, case.entry as u16).unwrap();
        assert_eq!(letters(&report.outcome), expected, "{}", case.source);
        solved += usize::from(expected.is_some());
        unsolvable += usize::from(report.outcome == Outcome::NoSolution);
    }
    assert!(solved > 10 && unsolvable > 10, "{solved}, {unsolvable}");
}
