//! Compares Bytecell with the official engine. See docs/compatibility.md.

mod oracle;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use bytecell::Input;
use bytecell_puzzlescript::model::Game;
use bytecell_reference::{Case, Coverage, draft, first_difference, generate, without_draws};
use bytecell_replay::{Cpu, Script};
use oracle::Oracle;
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: official compare COUNT [FIRST_SEED]
       official record GAME.txt ENTRY INPUTS [SEED]";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Outcome<()> {
    match *arguments {
        ["compare", count] => compare(count.parse()?, 0),
        ["compare", count, first] => compare(count.parse()?, first.parse()?),
        ["record", game, entry, inputs] => record(Path::new(game), entry.parse()?, inputs, "1"),
        ["record", game, entry, inputs, seed] => {
            record(Path::new(game), entry.parse()?, inputs, seed)
        }
        _ => Err(USAGE.into()),
    }
}

/// Writes the official trace beside the game.
fn record(game: &Path, entry: usize, inputs: &str, seed: &str) -> Outcome<()> {
    let source = std::fs::read_to_string(game)?;
    let case = Case {
        source,
        entry,
        seed: seed.to_owned(),
        inputs: inputs.to_owned(),
    };
    let mut trace = Oracle::start()?.ask(&case, true)?;
    if trace["verdict"] == "error" || !trace["crash"].is_null() {
        return Err(format!("the official engine cannot play it: {}", trace["crash"]).into());
    }
    trace["source"] = json!(game.file_name().and_then(|name| name.to_str()));
    let fields = [
        "source", "verdict", "level", "seed", "inputs", "first", "last", "start",
    ];
    let head: String = fields
        .iter()
        .map(|&key| format!("\"{key}\":{},\n", trace[key]))
        .collect();
    let steps: Vec<_> = trace["steps"]
        .as_array()
        .into_iter()
        .flatten()
        .map(ToString::to_string)
        .collect();
    let text = format!("{{\n{head}\"steps\":[\n{}\n]\n}}\n", steps.join(",\n"));
    Ok(std::fs::write(game.with_extension("json"), text)?)
}

fn compare(count: u64, first: u64) -> Outcome<()> {
    let (mut oracle, mut coverage) = (Oracle::start()?, Coverage::default());
    let (mut inputs, mut differences) = (0, 0);
    for seed in first..first + count {
        let case = generate(seed);
        coverage.add(&case);
        inputs += case.inputs.len();
        // A draft may be invalid, which tests the diagnostics too.
        for (case, play) in [(case, true), (draft(seed), false)] {
            if difference(&case, play, &mut oracle)?.is_some() {
                differences += 1;
                let (small, difference) = shrink(case, play, &mut oracle)?;
                let Case {
                    source,
                    entry,
                    seed: key,
                    inputs,
                } = small;
                println!(
                    "game {seed}, entry {entry}, inputs {inputs}, seed {key}: {difference}\n{source}"
                );
            }
        }
    }
    println!("{coverage}{count} games, {inputs} inputs, {differences} differences");
    if differences == 0 {
        Ok(())
    } else {
        Err("the engines differ".into())
    }
}

fn difference(case: &Case, play: bool, oracle: &mut Oracle) -> Outcome<Option<String>> {
    let reading = bytecell_puzzlescript::read(case.source.as_bytes());
    let official = oracle.ask(case, play && reading.game.is_some())?;
    if official["verdict"] != reading.verdict().to_string() {
        let ours = reading.render("game", false);
        return Ok(Some(format!(
            "the official compiler says {official}, and we say:\n{ours}"
        )));
    }
    let Some(game) = reading.game.filter(|_| play) else {
        return Ok(None);
    };
    if !official["crash"].is_null() {
        return Ok(Some(format!(
            "the official engine gave up: {}",
            official["crash"]
        )));
    }
    let reference = bytecell_reference::replay(&game, case.entry, &case.seed, &case.inputs);
    if let Some(text) = first_difference(&official, &reference.unwrap_or_default()) {
        return Ok(Some(format!("reference engine: {text}")));
    }
    Ok(match engine_trace(&game, case) {
        Ok(trace) => first_difference(&without_draws(official), &trace),
        Err(error) => Some(error.to_string()),
    })
}

fn engine_trace(game: &Game, case: &Case) -> Outcome<Value> {
    let inputs: Vec<_> = case.inputs.bytes().filter_map(Input::from_letter).collect();
    let script = Script {
        entry: case.entry.try_into()?,
        seed: &case.seed,
        inputs: &inputs,
    };
    let trace = bytecell_replay::replay(&bytecell_compiler::compile(game)?, Cpu::Host, &script)?;
    Ok(serde_json::to_value(trace)?)
}

/// Drops rules and inputs for as long as some difference remains.
fn shrink(mut case: Case, play: bool, oracle: &mut Oracle) -> Outcome<(Case, String)> {
    for index in (0..case.source.lines().count()).rev() {
        let mut lines: Vec<_> = case.source.lines().collect();
        if lines.remove(index).contains("->") {
            let smaller = Case {
                source: lines.join("\n") + "\n",
                ..case.clone()
            };
            if difference(&smaller, play, oracle)?.is_some() {
                case = smaller;
            }
        }
    }
    for index in (0..case.inputs.len()).rev().filter(|_| play) {
        let mut smaller = case.clone();
        smaller.inputs.remove(index);
        if difference(&smaller, play, oracle)?.is_some() {
            case = smaller;
        }
    }
    let difference = difference(&case, play, oracle)?.unwrap_or_default();
    Ok((case, difference))
}
