//! What a game uses of a player, for a linker that leaves out the rest.

use std::collections::BTreeSet;

use bytecell::program::{Op, Operands, variable};
use bytecell::{Commands, Options, Region};

use super::columns::Columns;
use super::installation::patched;
use super::split::sketch;
use super::symbols::{DELIST, ENLIST, Symbol};
use crate::Compiled;

/// What a game uses of a player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The symbols that the installed code calls or reads, and those that the installer writes.
    pub called: Vec<&'static str>,
    /// Parts of the demangled names of engine functions that this game never enters, or that
    /// do nothing for it. A bare `rts` can stand for each.
    pub unreachable: Vec<&'static str>,
}

/// What a game needs if every group is machine code, or also for the interpreter.
pub fn needs(compiled: &Compiled, interprets: bool) -> Needs {
    let mut symbols = BTreeSet::new();
    for &columns in Columns::choices(compiled) {
        symbols.extend(sketch(compiled, columns).code.addresses().map(|it| it.0));
    }
    symbols.extend(interprets.then_some(Symbol::Interpret));
    // A busy loop over a list may scan by itself.
    if symbols.contains(&Symbol::FollowLink) {
        symbols.insert(Symbol::NextColumn);
    }
    // Which way in is taken depends on the order of the tests before it.
    for [any, anchor, again] in [ENLIST, DELIST] {
        if symbols.contains(&any) || symbols.contains(&again) {
            symbols.extend([any, anchor, again]);
        } else if symbols.contains(&anchor) {
            symbols.insert(again);
        }
    }
    Needs {
        called: symbols
            .into_iter()
            .map(Symbol::name)
            .chain(patched())
            .collect(),
        unreachable: unreachable(compiled),
    }
}

fn unreachable(compiled: &Compiled) -> Vec<&'static str> {
    let (mut ops, mut commands, mut sorts) = (BTreeSet::new(), Commands::empty(), false);
    for step in compiled.program.steps() {
        ops.insert(step.op);
        match step.named() {
            Operands::Assign {
                variable: variable::COMMANDS,
                set,
                ..
            } => {
                commands |= Commands::from_bits_retain(set);
            }
            Operands::Seal { by_rows, .. } => sorts |= by_rows != 0,
            _ => {}
        }
    }
    let layout = &compiled.layout;
    let options = compiled.options();
    let has = |op| ops.contains(&op);
    let is_random = layout.region_bytes(Region::Random) != 0;
    let has_checkpoints = layout.checkpoint_bytes() != 0;
    let (restarts, runs_on_start) = (
        commands.contains(Commands::RESTART),
        options.contains(Options::RUN_ON_START),
    );
    let takes_back = commands.intersects(Commands::CANCEL | Commands::REFUSE) || has(Op::Push);
    let features = [
        ("::seed_chance::<", is_random),
        ("Random>::below::<", is_random),
        ("::sort_by_rows::<", sorts),
        ("Effects>::sound", has(Op::Sound)),
        ("Effects>::announce::<", has(Op::Sound) || has(Op::Message)),
        (">::try_again::<", compiled.facts.retries),
        (">::set_checkpoint", has_checkpoints),
        (">::load_checkpoint", has_checkpoints),
        (">::restart_by_rule::<", restarts),
        (">::swap_with_spare::<", restarts && runs_on_start),
        (">::run_restart_turn::<", runs_on_start),
        (">::cancel::<", takes_back),
        (
            ">::follow_up",
            has_checkpoints || commands.contains(Commands::AGAIN),
        ),
        (">::rehearse", commands.contains(Commands::AGAIN)),
        (">::undo_move::<", !options.contains(Options::NO_UNDO)),
        (">::commit_trading::<", layout.planes() == 1),
        (">::commit_planes::<", layout.planes() != 1),
        ("::trade_back::<", layout.planes() == 1),
        (
            ">::next_flagged",
            compiled.facts.most_cells >= usize::from(u8::MAX),
        ),
        ("bytecell_evict_for", compiled.facts.may_evict),
        ("Lists>::evict_longest::<", compiled.facts.may_evict),
    ];
    let unused = features.into_iter().filter(|&(_, is_used)| !is_used);
    unused.map(|(name, _)| name).collect()
}
