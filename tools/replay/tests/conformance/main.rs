//! The engine against recorded traces and against the reference engine.

mod example;
mod generated;
mod library;
mod recorded;

use bytecell::Input;
use bytecell_puzzlescript::model::Game;
use bytecell_replay::Trace;
use serde_json::Value;

const EXAMPLE: &str = include_str!("../../../../examples/harbour-hands/game.txt");

fn read(source: &str) -> Game {
    bytecell_puzzlescript::read(source.as_bytes()).game.unwrap()
}

fn inputs(letters: &str) -> Vec<Input> {
    letters
        .bytes()
        .map(|letter| Input::from_letter(letter).unwrap())
        .collect()
}

/// Where a trace first departs from the expected one, in any key but `draws`.
fn difference(expected: &Value, actual: &Trace) -> Option<String> {
    let steps = |trace: &Value| -> Vec<Value> {
        let all = [&trace["start"]]
            .into_iter()
            .chain(trace["steps"].as_array().unwrap());
        all.cloned().map(comparable).collect()
    };
    let (expected, actual) = (
        steps(expected),
        steps(&serde_json::to_value(actual).unwrap()),
    );
    let step = (0..expected.len().max(actual.len()))
        .find(|&step| expected.get(step) != actual.get(step))?;
    let show = |steps: &[Value]| steps.get(step).map(Value::to_string).unwrap_or_default();
    Some(format!(
        "step {step}: expected {}, got {}",
        show(&expected),
        show(&actual)
    ))
}

fn comparable(mut step: Value) -> Value {
    let keys = step.as_object_mut().unwrap();
    keys.remove("draws");
    keys.remove("cycles");
    step
}
