//! Published games: how many play and fit, and the cycles of the programs that ship.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytecell::{Cartridge, Screen};
use bytecell_pack::{Commodore, Medium};
use bytecell_puzzlescript::terminal_safe;
use bytecell_replay::{C64, Cpu, FRAME_CYCLES, Mega65, Profile, Trace, replay};
use bytecell_shipped::records::{self, Record, Walk};
use bytecell_shipped::{games, on_all_cores};
use clap::Args;

use crate::table::{row, share};

const SLOWEST: usize = 20;
/// How many lines and functions of a slow game are shown.
const COSTLIEST: usize = 4;
/// How many functions are shown of many games together.
const COMMONEST: usize = 24;

#[derive(Args)]
pub struct Sample {
    /// The folder of published games [default: `wild`, beside the corpus]
    #[arg(long, value_name = "FOLDER")]
    published: Option<PathBuf>,
    /// Only one published game in N
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZero<usize>,
    /// Only the published games with these file names
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    only: Vec<String>,
    /// Play each published game's every walk on the machine, not just the middle one
    #[arg(long)]
    all_walks: bool,
    /// Build and play EasyFlash cartridges instead of programs
    #[arg(long)]
    crt: bool,
    /// Build and play for the MEGA65 instead, without timing
    #[arg(long, conflicts_with = "crt")]
    mega65: bool,
    /// Write a line of tab-separated figures for each published game
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
}

/// How far a game came.
#[derive(Default)]
struct Outcome {
    plays_on_host: bool,
    /// The bytes of its PRG, and its interpreted groups.
    built: Option<(usize, usize)>,
    /// What it gave up to fit.
    losses: Vec<String>,
    plays_as_shipped: bool,
    /// The cycles of a turn on its middle map.
    cycles: Option<f64>,
    /// It has no clock, `zoomscreen` or random draws.
    is_comparable: bool,
    profile: Option<Profile>,
    /// Why it came no further.
    fault: String,
}

/// The mean over the direction presses that change the board without winning.
fn cycles_a_turn(walk: &Walk, trace: &Trace) -> Option<f64> {
    let before = [&trace.start].into_iter().chain(&trace.steps);
    let presses = walk.inputs.chars().zip(before.zip(&trace.steps));
    let turns: Vec<_> = presses
        .filter(|(letter, (before, step))| {
            "UDLR".contains(*letter) && step.won.is_none() && before.hash != step.hash
        })
        .filter_map(|(_, (_, step))| Some(step.cycles? as f64 / f64::from(1 + step.again)))
        .collect();
    (!turns.is_empty()).then(|| turns.iter().sum::<f64>() / turns.len() as f64)
}

impl Outcome {
    fn find(&mut self, record: &Record, sample: &Sample, is_profiled: bool) -> Result<()> {
        let project = games::open(&record.path)?;
        let game = &project.compiled;
        for walk in &record.walks {
            walk.play(|script| replay(game, Cpu::Host, script))
                .context("on the host")?;
        }
        self.plays_on_host = true;
        let release = match (sample.crt, sample.mega65) {
            (true, _) => project.release_on(Commodore::C64, Medium::EasyFlash),
            (_, true) => project.release(Commodore::Mega65),
            _ => project.release(Commodore::C64),
        }?;
        self.built = Some((release.file.len(), release.interpreted_groups));
        let losses = release.warnings.iter();
        let losses = losses.filter_map(|it| it.strip_prefix("to fit the game, "));
        self.losses = losses.map(str::to_owned).collect();
        let is_middle =
            |walk: &Walk| (record.middle_walk()).is_some_and(|it| std::ptr::eq(it, walk));
        let walks = (record.walks.iter()).filter(|it| sample.all_walks || is_middle(it));
        if sample.mega65 {
            let mega65 = Mega65::start(&release, game)?;
            for walk in walks {
                walk.play(|script| mega65.replay(script))
                    .context("on the MEGA65")?;
            }
            self.plays_as_shipped = true;
            return Ok(());
        }
        let c64 = C64::start(&release, game)?;
        let c64 = if is_profiled { c64.with_profile() } else { c64 };
        let view = Cartridge::trusted(&game.cartridge()).view();
        for walk in walks {
            let trace = walk
                .play(|script| c64.replay(script))
                .context("on the C64")?;
            if is_middle(walk) {
                let zooms = matches!(view.screen, Screen::Zoom { .. });
                self.is_comparable = view.realtime_interval == 0 && !zooms && !walk.draws();
                (self.cycles, self.profile) = (cycles_a_turn(walk, &trace), trace.profile);
            }
        }
        self.plays_as_shipped = true;
        Ok(())
    }
}

pub fn measure(corpus: &Path, sample: &Sample, is_profiled: bool) -> Result<()> {
    let folder = sample
        .published
        .clone()
        .unwrap_or_else(|| corpus.join("../wild"));
    let mut records = records::read(&folder, sample.every.get())?;
    records.retain(|it| {
        !it.maps.is_empty() && (sample.only.is_empty() || sample.only.contains(&it.stem()))
    });
    ensure!(
        !records.is_empty(),
        "no such game plays in the official engine"
    );
    let outcomes = on_all_cores(&records, |record| {
        let mut outcome = Outcome::default();
        if let Err(error) = outcome.find(record, sample, is_profiled) {
            outcome.fault = terminal_safe(&format!("{error:#}"));
        }
        outcome
    });
    let games: Vec<_> = records.iter().zip(&outcomes).collect();
    if let Some(path) = &sample.rows {
        std::fs::write(path, rows(&games)?)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }

    let count = |is_so: fn(&Outcome) -> bool| outcomes.iter().filter(|it| is_so(it)).count();
    let (all, built) = (games.len(), count(|it| it.built.is_some()));
    println!("Published games that the official engine plays");
    share(
        "play on the host, every trace agreeing",
        count(|it| it.plays_on_host),
        all,
    );
    let what = match (sample.crt, sample.mega65) {
        (true, _) => "build as a CRT",
        (_, true) => "build for the MEGA65",
        _ => "build as a PRG",
    };
    share(what, built, all);
    share(
        "have every rule as machine code",
        count(|it| matches!(it.built, Some((_, 0)))),
        all,
    );
    let mut losses = BTreeMap::<_, Vec<_>>::new();
    for (record, outcome) in &games {
        for loss in &outcome.losses {
            losses.entry(loss).or_default().push(record.stem());
        }
    }
    for (loss, names) in losses {
        println!("  in {} builds, {loss}: {}", names.len(), names.join(" "));
    }
    share(
        "builds whose traces agree",
        count(|it| it.plays_as_shipped),
        built,
    );
    let mut timed: Vec<_> = (games.iter())
        .filter_map(|&(record, it)| Some((it.cycles?, record, it)))
        .collect();
    timed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let comparable: Vec<_> = timed
        .iter()
        .filter(|it| it.2.is_comparable)
        .map(|it| it.0)
        .collect();
    if let Some(median) = comparable.get(comparable.len() / 2) {
        row(
            "the median game's cycles a turn",
            format!("{median:.0}"),
            "without clocks, zoomscreen or draws",
        );
        let within = comparable
            .iter()
            .filter(|&&cycles| cycles <= 5.0 * FRAME_CYCLES as f64);
        share(
            "of those, within five frames",
            within.count(),
            comparable.len(),
        );
    }

    if !timed.is_empty() {
        println!("The slowest that fit, in cycles a turn");
    }
    for (cycles, record, outcome) in timed.iter().take(SLOWEST) {
        let name: String = terminal_safe(&record.name).chars().take(30).collect();
        let (_, groups) = outcome.built.unwrap_or_default();
        row(
            &format!("{} {name}", record.stem()),
            format!("{cycles:.0}"),
            &format!("{groups} groups interpreted"),
        );
        if let Some(profile) = &outcome.profile {
            println!(
                "      lines {}\n      {}",
                costliest(&profile.lines, COSTLIEST),
                costliest(&profile.functions, COSTLIEST)
            );
        }
    }
    if is_profiled {
        let profiles = || timed.iter().filter_map(|it| it.2.profile.as_ref());
        println!("Of all those timed, each counting the same");
        println!("      {}", commonest(profiles()));
        println!("Of the slowest");
        println!("      {}", commonest(profiles().take(SLOWEST)));
    }
    let is_wrong = |it: &Outcome| !it.plays_on_host || it.built.is_some() && !it.plays_as_shipped;
    for (record, outcome) in games.iter().filter(|(_, it)| is_wrong(it)) {
        println!("{} does not play: {}", record.stem(), outcome.fault);
    }
    Ok(())
}

/// The functions with the largest mean share of a game's cycles.
fn commonest<'a>(profiles: impl Iterator<Item = &'a Profile>) -> String {
    let mut millionths = BTreeMap::<&str, u64>::new();
    for functions in profiles.map(|it| &it.functions) {
        let total: u64 = functions.values().sum();
        for (name, cycles) in functions {
            *millionths.entry(name).or_default() += 1_000_000 * cycles / total.max(1);
        }
    }
    costliest(&millionths, COMMONEST)
}

fn costliest(table: &BTreeMap<impl std::fmt::Display, u64>, shown: usize) -> String {
    let (total, mut rows): (u64, Vec<_>) = (table.values().sum(), table.iter().collect());
    rows.sort_by(|a, b| b.1.cmp(a.1));
    let shares = rows
        .iter()
        .take(shown)
        .map(|(name, cycles)| format!("{name} {}%", 100 * **cycles / total));
    shares.collect::<Vec<_>>().join(", ")
}

fn rows(games: &[(&Record, &Outcome)]) -> Result<String> {
    let mut text = "file\tname\tcycles\tcomparable\tbytes\tinterpreted_groups\tfault\n".to_owned();
    for (record, outcome) in games {
        let cycles = outcome
            .cycles
            .map(|it| format!("{it:.0}"))
            .unwrap_or_default();
        let built = outcome.built.map_or("\t".to_owned(), |(bytes, groups)| {
            format!("{bytes}\t{groups}")
        });
        let (file, name) = (record.stem(), terminal_safe(&record.name));
        writeln!(
            text,
            "{file}\t{name}\t{cycles}\t{}\t{built}\t{}",
            outcome.is_comparable, outcome.fault
        )?;
    }
    Ok(text)
}
