//! A fixed sample of published games. The benchmark plays them all.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bytecell_pack::Commodore;
use bytecell_replay::{C64, Cpu, Error, Mega65, replay};
use bytecell_shipped::records::{self, Record};
use bytecell_shipped::{games, on_all_cores};

/// One game in so many is played.
pub const EVERY: usize = 12;

/// A folder that lies beside the corpus.
pub fn beside_corpus(folder: &str) -> PathBuf {
    let corpus = std::env::var_os("BYTECELL_CORPUS").expect("set BYTECELL_CORPUS");
    PathBuf::from(corpus).join("..").join(folder)
}

/// Plays a game wherever it fits, and says whether it fits the C64.
fn play(record: &Record) -> Result<bool> {
    let project = games::open(&record.path)?;
    let game = &project.compiled;
    for walk in &record.walks {
        walk.play(|script| replay(game, Cpu::Host, script))
            .context("on the host")?;
    }
    let Some(walk) = record.walks.first() else {
        return Ok(false);
    };
    match walk.play(|script| replay(game, Cpu::Mos6502, script)) {
        Err(error) if matches!(error.downcast_ref(), Some(Error::TooLarge(_))) => {}
        played => drop(played.context("on the 6502")?),
    }
    if let Ok(release) = project.release(Commodore::Mega65) {
        let mega65 = Mega65::start(&release, game)?;
        walk.play(|script| mega65.replay(script))
            .context("on the MEGA65")?;
    }
    let Ok(release) = project.release(Commodore::C64) else {
        return Ok(false);
    };
    let c64 = C64::start(&release, game)?;
    for walk in &record.walks {
        walk.play(|script| c64.replay(script))
            .context("on the C64")?;
    }
    Ok(true)
}

fn play_all(mut records: Vec<Record>) {
    records.retain(|record| !record.maps.is_empty());
    let (mut fit, mut faults) = (0, String::new());
    for (record, played) in records.iter().zip(on_all_cores(&records, play)) {
        match played {
            Ok(fits) => fit += usize::from(fits),
            Err(error) => faults += &format!("{}: {error:#}\n", record.stem()),
        }
    }
    assert!(faults.is_empty(), "{faults}");
    assert!(
        100 * fit >= 85 * records.len(),
        "{fit} of {} fit",
        records.len()
    );
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_of_games_with_errors_plays_despite_them() {
    play_all(records::read(&beside_corpus("faults/errors"), 1).unwrap());
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_of_published_games_plays_on_the_host_the_6502_and_both_commodores() {
    play_all(records::read(&beside_corpus("wild"), EVERY).unwrap());
}
