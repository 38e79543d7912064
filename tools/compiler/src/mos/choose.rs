//! Chooses the fastest form of a game that its memory can hold.

use super::BIAS;
use super::banks;
use super::columns::Columns;
use super::fit::Fitter;
use super::installation::Installation;
use super::split::{self, Split};
use super::symbols::Symbol;
use super::target::{Banks, Error, Target};
use super::thrift::Thrift;
use crate::Compiled;

/// Undo keeps this much before any rule is interpreted.
const KEPT_UNDO: usize = 2048;
/// No game's machine code is denser than this many bytes for each step.
const LEAST_STEP_BYTES: usize = 1;
/// The kind of code that busy groups get beside the interpreter.
const MIXED_THRIFT: usize = 2;
/// If no more than this share of the work is left to that, they get the next faster kind.
const IDLE_SHARE: f32 = 0.05;
/// That gains about a tenth, and the interpreter takes ten times as long.
const LOST_SHARE: f32 = 0.01;
/// How often the share of machine code is halved in the search for the largest that fits.
const HALVINGS: usize = 7;

/// Finds a place for each part of a game.
pub fn install(compiled: &Compiled, target: &Target<'_>) -> Result<Installation, Error> {
    let cell_size = compiled.layout.cell_size();
    if i32::from(cell_size) > BIAS {
        return Err(Error::TooLarge {
            what: "for each cell".into(),
            needed: cell_size.into(),
            limit: BIAS as usize,
        });
    }
    let fitter = Fitter::new(compiled, target);
    let kept_undo = KEPT_UNDO.min(*target.undo.end()).max(fitter.least_undo);
    if let Some(banks) = target.banks {
        return banked(compiled, &fitter, banks);
    }
    let interprets = (target.symbol)(Symbol::Interpret.name()).is_some();
    let install_whole = |undo| {
        let (split, undo) = whole(compiled, &fitter, undo)?;
        fitter.install(split, undo)
    };
    match install_whole(kept_undo) {
        Err(_) if interprets => mixed(compiled, &fitter, kept_undo).or_else(|error| {
            // The interpreter's board may be the larger.
            match Columns::choices(compiled).contains(&Columns::Own) {
                true => install_whole(fitter.least_undo),
                false => Err(error),
            }
        }),
        outcome => outcome,
    }
}

/// All as machine code, and the undo that goes with it.
fn whole<'a>(
    compiled: &'a Compiled,
    fitter: &Fitter<'_>,
    kept_undo: usize,
) -> Result<(&'a Split, usize), Error> {
    let least_code = LEAST_STEP_BYTES * compiled.program.steps().count();
    let (most_undo, smallest) = (fitter.most_undo, Thrift::ALL.len() - 1);
    let attempt = |(thrift, undo): (usize, usize)| {
        first_fitting(compiled, |columns| {
            fitter.has_room_for(columns, least_code, kept_undo)?;
            let thrift = thrift.max(compiled.tuning.thrift).min(smallest);
            let split = split::whole(compiled, columns, thrift);
            fitter.check(split, undo).map(|()| (split, undo))
        })
    };
    // Most games fit at once. For the rest, the smallest form says whether any other can.
    attempt((0, most_undo)).or_else(|_| {
        let last_resort = attempt((smallest, kept_undo))?;
        let restart = compiled.restart_bytes().min(most_undo);
        let undoable = (1..=smallest).filter(|_| restart > kept_undo);
        let mut others = [(1, most_undo)]
            .into_iter()
            .chain(undoable.map(|thrift| (thrift, restart)))
            .chain([(1, kept_undo), (2, kept_undo)]);
        let faster = others.find_map(|it| attempt(it).ok());
        Ok(faster.unwrap_or(last_resort))
    })
}

/// Tries each kind of columns. The error is that of the smallest board.
fn first_fitting<T>(
    compiled: &Compiled,
    attempt: impl Fn(Columns) -> Result<T, Error>,
) -> Result<T, Error> {
    let (&last, faster) = Columns::choices(compiled)
        .split_last()
        .expect("there is one");
    let found = faster.iter().find_map(|&columns| attempt(columns).ok());
    found.map_or_else(|| attempt(last), Ok)
}

/// The fastest code that the banks hold. The smaller kinds have more subroutines, which take RAM.
fn banked(compiled: &Compiled, fitter: &Fitter<'_>, banks: &Banks) -> Result<Installation, Error> {
    let divided = |columns, thrift| {
        let whole = split::whole(compiled, columns, thrift);
        banks::divide(&whole.code, banks).map(|(banked, code)| Split {
            code,
            banked,
            entries: whole.entries.clone(),
            bytecode: Vec::new(),
            ..*whole
        })
    };
    let smallest = Thrift::ALL.len() - 1;
    let is_last = |columns| Columns::choices(compiled).last() == Some(&columns);
    first_fitting(compiled, |columns| {
        let undo = if is_last(columns) {
            fitter.least_undo
        } else {
            fitter.most_undo
        };
        fitter.has_room_for(columns, 0, undo)?;
        let fastest = divided(columns, compiled.tuning.thrift.min(smallest));
        fitter.install(&fastest.or_else(|_| divided(columns, smallest))?, undo)
    })
}

fn mixed(
    compiled: &Compiled,
    fitter: &Fitter<'_>,
    kept_undo: usize,
) -> Result<Installation, Error> {
    fitter.has_room_for(Columns::Tallest, 0, fitter.least_undo)?;
    let smallest = split::interpreted(compiled);
    if fitter.check(smallest, kept_undo).is_err() {
        return fitter.install(smallest, fitter.least_undo);
    }
    let best = most_translated(compiled, fitter, MIXED_THRIFT, kept_undo);
    let is_quick = |split: &Split| split.interpreted_share <= IDLE_SHARE;
    let faster = (best.as_ref().filter(|it| is_quick(it)))
        .and_then(|_| most_translated(compiled, fitter, MIXED_THRIFT - 1, kept_undo));
    let gain = |faster: &Split| {
        best.as_ref()
            .is_some_and(|it| faster.interpreted_share - it.interpreted_share <= LOST_SHARE)
    };
    let chosen = faster.as_ref().filter(|it| gain(it)).or(best.as_ref());
    fitter.install(chosen.unwrap_or(smallest), kept_undo)
}

/// The split with about as much machine code of one kind as fits.
fn most_translated(
    compiled: &Compiled,
    fitter: &Fitter<'_>,
    thrift: usize,
    undo: usize,
) -> Option<Split> {
    let bodies = compiled.program.bodies.iter();
    let items: usize = bodies.map(|body| body.items.len()).sum();
    let (mut fitting, mut beyond, mut best) = (0, items.min(u16::MAX.into()), None);
    for _ in 0..HALVINGS {
        let middle = (fitting + beyond) / 2;
        let split = split::mixed(compiled, Thrift::ALL[thrift], middle);
        match fitter.check(&split, undo) {
            Ok(()) => (fitting, best) = (middle, Some(split)),
            Err(_) => beyond = middle,
        }
    }
    best
}
