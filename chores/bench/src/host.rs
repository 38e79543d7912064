//! Turns a second on this machine, beside the official engine on the same moves.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bytecell::{Engine, Events, Game, Input, Rules, Storage};
use bytecell_host::Host;
use serde::Deserialize;
use serde_json::json;

use crate::corpus::{self, RecordedGame, Recording};
use crate::table::row;

/// Each game counts with its quickest round, so that Node's compiler has warmed up.
const ROUNDS: usize = 3;
const SLOWEST_SHOWN: usize = 20;
const UNDO_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Default, Deserialize)]
struct Timing {
    turns: u64,
    seconds: f64,
}

pub fn measure(corpus: &Path, shows_games: bool) -> Result<()> {
    ensure!(!cfg!(debug_assertions), "timing the host needs --release");
    let mut games = Vec::new();
    for folder in ["heroes", "games", "official"] {
        games.extend(corpus::read(corpus, folder, |_| true)?);
    }
    let official = time_official(corpus, &games)?;
    let (ours, interpreted): (Vec<_>, Vec<_>) =
        games.iter().map(time_both).collect::<Result<_>>()?;
    let mut ratios = Vec::new();
    for ((game, ours), official) in games.iter().zip(&ours).zip(&official) {
        let file = &game.recordings[0].file;
        ensure!(ours.turns == official.turns, "{file}: the turns differ");
        ratios.extend((ours.turns != 0).then(|| official.seconds / ours.seconds));
    }
    ratios.sort_by(f64::total_cmp);
    let turns: u64 = ours.iter().map(|timing| timing.turns).sum();
    let rate = |timings: &[Timing]| {
        turns as f64 / timings.iter().map(|timing| timing.seconds).sum::<f64>()
    };
    let (our_rate, their_rate) = (rate(&ours), rate(&official));
    println!("The host, over {turns} turns of {} games", games.len());
    let beside = format!(
        "official engine {their_rate:.0}: {:.1} times",
        our_rate / their_rate
    );
    row("turns a second", format!("{our_rate:.0}"), &beside);
    let median = format!("{:.1}", ratios[ratios.len() / 2]);
    row("times the official engine, median game", median, "");
    let interpreted = rate(&interpreted);
    let beside = format!("{:.1} times", interpreted / their_rate);
    row(
        "with the firmware's interpreter",
        format!("{interpreted:.0}"),
        &beside,
    );
    if shows_games {
        show_slowest(&games, &ours, &official);
    }
    Ok(())
}

fn show_slowest(games: &[RecordedGame], ours: &[Timing], official: &[Timing]) {
    let mut order: Vec<usize> = (0..games.len()).collect();
    order.sort_by(|&a, &b| ours[b].seconds.total_cmp(&ours[a].seconds));
    for game in order.into_iter().take(SLOWEST_SHOWN) {
        let [ours, official] = [ours, official].map(|timings| timings[game].seconds * 1e3);
        let file = &games[game].recordings[0].file;
        println!("    {ours:>8.1} ms against {official:>7.1} in {file}");
    }
}

/// The moves up to the first win, since loading a level is no turn.
fn timed_moves(recording: &Recording) -> &[Input] {
    let win = recording.steps.iter().position(|step| step.won.is_some());
    match recording.start.won {
        Some(_) => &[],
        None => &recording.moves[..win.map_or(recording.moves.len(), |step| step + 1)],
    }
}

/// With `bytecell-host`, as the command plays, and with the library's interpreter.
fn time_both(recorded: &RecordedGame) -> Result<(Timing, Timing)> {
    let host = Host::new(&bytecell_compiler::compile(&recorded.game)?);
    let engine = host.engine();
    let mut memory = vec![0; engine.layout().bytes() as usize + UNDO_BYTES];
    let translated = time(recorded, host.game(UNDO_BYTES))?;
    Ok((translated, time(recorded, Game::new(engine, &mut memory)?)?))
}

fn time(recorded: &RecordedGame, mut game: Game<impl Storage, Engine<'_>>) -> Result<Timing> {
    let mut rounds = [Timing::default(); ROUNDS];
    for timing in &mut rounds {
        for recording in &recorded.recordings {
            let mut events = game.start(recording.level, recording.seed.as_bytes(), &mut ())?;
            while events.contains(Events::AGAIN) {
                events = game.press(Input::Tick, &mut ());
            }
            let start = Instant::now();
            for &first in timed_moves(recording) {
                let mut input = Some(first);
                while let Some(next) = input {
                    let events = game.press(next, &mut ());
                    input = events.contains(Events::AGAIN).then_some(Input::Tick);
                    timing.turns += 1;
                }
            }
            timing.seconds += start.elapsed().as_secs_f64();
        }
    }
    rounds.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(rounds[0])
}

fn time_official(corpus: &Path, games: &[RecordedGame]) -> Result<Vec<Timing>> {
    let script = |recording: &Recording| {
        let inputs = &recording.inputs[..timed_moves(recording).len()];
        json!({ "entry": recording.level, "seed": recording.seed, "inputs": inputs })
    };
    let job = |game: &RecordedGame| {
        let scripts: Vec<_> = game.recordings.iter().map(script).collect();
        json!({ "source": game.source, "scripts": scripts })
    };
    let jobs: Vec<_> = games.iter().map(job).collect();
    let mut node = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/official/time.cjs"))
        .arg(std::path::absolute(corpus.join("../oracle.js"))?)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("the official engine needs Node")?;
    let request = json!({ "rounds": ROUNDS, "jobs": jobs }).to_string();
    let mut input = node.stdin.take().context("no pipe to Node")?;
    input.write_all(request.as_bytes())?;
    drop(input);
    let output = node.wait_with_output()?;
    ensure!(output.status.success(), "the official engine failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}
