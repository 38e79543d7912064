//! How long a game's presses take on the C64.

use std::collections::BTreeMap;

use bytecell::Input::{self, Action, Down, Left, Right, Up};
use bytecell_pack::Release;
use bytecell_pipeline::Project;
use bytecell_replay::{C64, Error, FRAME_CYCLES, Script};

/// Each way twice, and then an action and each way once.
const WALK: [Input; 13] = [
    Right, Right, Down, Down, Left, Left, Up, Up, Action, Left, Down, Right, Up,
];
/// Further levels are not tried once so many cycles have been counted.
const ENOUGH_CYCLES: u64 = 20_000_000;
const CYCLES_A_SECOND: f64 = 985_248.0;
const COSTLIEST_LINES: usize = 5;

/// What came of a short walk on the middle, the first and the last level.
#[derive(Default)]
pub struct Pace {
    /// The cycles and the level of each press that changed the board.
    presses: Vec<(u64, u16)>,
    lines: BTreeMap<usize, u64>,
}

/// The cycles of the presses that changed the board.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Timing {
    pub mean: u64,
    pub slowest: u64,
    /// That of the slowest.
    pub level: u16,
    pub presses: usize,
}

impl Pace {
    /// Plays a `release` of the project, which is a program or a cartridge.
    pub fn measure(project: &Project, release: &Release) -> Result<Self, Error> {
        let levels: Vec<_> = project.levels().collect();
        let mut tried: Vec<_> = [levels.get(levels.len() / 2), levels.first(), levels.last()]
            .into_iter()
            .flatten()
            .collect();
        tried.dedup();
        tried.truncate(levels.len());
        let c64 = C64::start(release, &project.compiled)?.with_profile();
        let (mut pace, mut fault) = (Self::default(), None);
        for &(level, entry) in tried {
            if pace.lines.values().sum::<u64>() > ENOUGH_CYCLES {
                break;
            }
            // A level whose `again` never ends should not hide the others.
            let played = c64.replay(&Script {
                entry,
                seed: "1",
                inputs: &WALK,
            });
            let Ok(trace) = played.map_err(|error| fault = Some(error)) else {
                continue;
            };
            let before = [&trace.start].into_iter().chain(&trace.steps);
            let moves = before
                .zip(&trace.steps)
                .filter(|(before, step)| before.hash != step.hash && step.won.is_none());
            pace.presses
                .extend(moves.filter_map(|(_, step)| Some((step.cycles?, level))));
            for (line, cycles) in trace.profile.into_iter().flat_map(|profile| profile.lines) {
                *pace.lines.entry(line).or_default() += cycles;
            }
        }
        fault
            .filter(|_| pace.presses.is_empty())
            .map_or(Ok(pace), Err)
    }

    /// It is `None` if the walk changed nothing.
    pub fn timing(&self) -> Option<Timing> {
        let &(slowest, level) = self.presses.iter().max()?;
        let presses = self.presses.len();
        Some(Timing {
            mean: self.presses.iter().map(|it| it.0).sum::<u64>() / presses as u64,
            slowest,
            level,
            presses,
        })
    }

    /// The lines that took longest, each with its percentage. Zero stands for all that is no rule.
    pub fn costliest_lines(&self) -> Vec<(usize, u64)> {
        let total: u64 = self.lines.values().sum();
        let mut lines: Vec<_> = self.lines.iter().collect();
        lines.sort_by(|a, b| b.1.cmp(a.1));
        let shares = lines
            .into_iter()
            .map(|(&line, cycles)| (line, 100 * cycles / total));
        shares
            .take(COSTLIEST_LINES)
            .filter(|it| it.1 != 0)
            .collect()
    }
}

/// So many of the C64's cycles, in words.
pub fn duration(cycles: u64) -> String {
    let (seconds, frames) = (
        cycles as f64 / CYCLES_A_SECOND,
        cycles as f64 / FRAME_CYCLES as f64,
    );
    match seconds < 1.0 {
        true => format!(
            "{:.0} ms ({cycles} cycles, {frames:.1} frames)",
            1000.0 * seconds
        ),
        false => format!("{seconds:.1} seconds ({cycles} cycles)"),
    }
}
