//! Heroes of Sokoban: its solutions as they are, in larger levels, and among idle rules.

use std::path::Path;

use anyhow::{Result, ensure};
use bytecell::{Cartridge, Engine, Events, Input, Rules};
use bytecell_compiler::compile;
use bytecell_puzzlescript::model::{
    Entry, Game, Group, Map, MotionTest, Object, ObjectTest, SlotTest,
};
use bytecell_replay::{Cpu, Script, UNDO_BYTES, replay};

use crate::corpus::{self, Recording};
use crate::profiles::Profiles;
use crate::table::{mean, row};

/// A port by hand in C, on the same moves.
const HAND_PORT_MEAN: f64 = 81_395.0;
const HAND_PORT_WORST: u64 = 157_823;

/// Moves that change the board, more than the undo ring can hold.
const WALK: usize = 5000;

pub fn measure(corpus: &Path, profiles: &mut Profiles) -> Result<()> {
    let heroes = corpus::heroes(corpus)?;
    let (game, solutions) = (&heroes.game, &heroes.recordings);
    let mut plain = cycles(game, solutions, profiles)?;
    plain.sort_unstable();
    let (usual, moves) = (mean(&plain), plain.len());
    println!("Heroes of Sokoban, cycles a turn over {moves} moves");
    row(
        "mean",
        format!("{usual:.0}"),
        &format!(
            "hand port {HAND_PORT_MEAN}: {:.1} times",
            HAND_PORT_MEAN / usual
        ),
    );
    row("median", plain[moves / 2], "");
    row(
        "worst",
        plain[moves - 1],
        &format!("hand port {HAND_PORT_WORST}; a PAL frame is 19656"),
    );
    profiles.show();
    if profiles.is_on {
        println!("  in the worst turn:");
        profile_turn(game, solutions, plain[moves - 1], profiles)?;
        profiles.show();
    }

    let variant =
        |game: &Game| cycles(game, solutions, &mut Profiles::default()).map(|cycles| mean(&cycles));
    let (small, large) = (
        variant(&in_floor(game, 20, 15))?,
        variant(&in_floor(game, 60, 50))?,
    );
    row("mean, in 300 cells", format!("{small:.0}"), "");
    row(
        "mean, in 3,000 cells",
        format!("{large:.0}"),
        &format!("{:.2} times that in 300", large / small),
    );
    let crowded = mean(&cycles(&with_idle_rules(game), solutions, profiles)?);
    row(
        "mean, with ten times the rules",
        format!("{crowded:.0}"),
        &format!("{:.2} times", crowded / usual),
    );
    profiles.show();
    let depths = undo_depths(game)?;
    let least = depths.iter().min().copied().unwrap_or(0);
    row(
        "undo steps in 8 KB, mean of levels",
        format!("{:.0}", mean(&depths)),
        "snapshots give 35 to 126",
    );
    row("undo steps in 8 KB, worst level", least, "");
    Ok(())
}

fn cycles(game: &Game, solutions: &[Recording], profiles: &mut Profiles) -> Result<Vec<u64>> {
    let (compiled, mut cycles) = (compile(game)?, Vec::new());
    for solution in solutions {
        let trace = replay(&compiled, Cpu::Mos6502, &solution.script())?;
        ensure!(
            trace.steps.last().is_some_and(|step| step.won.is_some()),
            "{} does not win",
            solution.file
        );
        cycles.extend(trace.steps.iter().filter_map(|step| step.cycles));
        profiles.add(&trace);
    }
    Ok(cycles)
}

/// The turn that takes these cycles: the moves up to it, less those before it.
fn profile_turn(
    game: &Game,
    solutions: &[Recording],
    cycles: u64,
    profiles: &mut Profiles,
) -> Result<()> {
    let compiled = compile(game)?;
    for solution in solutions {
        let play = |moves: usize| {
            let script = Script {
                inputs: &solution.moves[..moves],
                ..solution.script()
            };
            replay(&compiled, Cpu::Mos6502, &script)
        };
        let steps = play(solution.moves.len())?.steps;
        if let Some(step) = steps.iter().position(|step| step.cycles == Some(cycles)) {
            profiles.add(&play(step + 1)?);
            profiles.subtract(&play(step)?);
            break;
        }
    }
    Ok(())
}

fn maps(game: &mut Game) -> impl Iterator<Item = &mut Map> {
    game.entries.iter_mut().filter_map(|entry| match entry {
        Entry::Map(map) => Some(map),
        Entry::Message(_) => None,
    })
}

/// Each level in the middle of bare floor.
fn in_floor(game: &Game, width: usize, height: usize) -> Game {
    let mut game = game.clone();
    for map in maps(&mut game) {
        let mut cells = vec![map.stacks.len() as u32; width * height];
        let (left, top) = ((width - map.width) / 2, (height - map.height) / 2);
        for (x, column) in map.cells.chunks(map.height).enumerate() {
            cells[(left + x) * height + top..][..map.height].copy_from_slice(column);
        }
        map.stacks.push(vec![map.stacks[0][0]]);
        (map.width, map.height, map.cells) = (width, height, cells);
    }
    game
}

/// Nine more copies of each group, each needing one of nine new objects. A further
/// level has those objects and all the others, so that no rule can be left out.
fn with_idle_rules(game: &Game) -> Game {
    let mut game = game.clone();
    let (layer, first) = (game.layers, game.objects.len());
    game.layers += 1;
    game.objects.extend((0..9).map(|number| Object {
        name: format!("idle{number}"),
        layer,
        ..Object::default()
    }));
    let idle = first..game.objects.len();
    let with_copies = |group: &Group| -> Vec<Group> {
        let copy = |object| {
            let mut copy = group.clone();
            for rule in &mut copy.rules {
                rule.brackets[0].runs[0][0].tests.push(SlotTest {
                    layer,
                    object: ObjectTest::OneOf(vec![object]),
                    motion: MotionTest::Any,
                });
            }
            copy
        };
        idle.clone().map(copy).chain([group.clone()]).collect()
    };
    game.rules = game.rules.iter().flat_map(with_copies).collect();
    game.late_rules = game.late_rules.iter().flat_map(with_copies).collect();
    let stacks: Vec<_> = (1..game.objects.len())
        .map(|object| vec![0, object])
        .collect();
    let (width, height) = (stacks.len().div_ceil(4), 4);
    game.entries.push(Entry::Map(Map {
        line: 0,
        width,
        height,
        cells: (0..stacks.len() as u32)
            .cycle()
            .take(width * height)
            .collect(),
        stacks,
    }));
    game
}

/// For each level, how many undos work after a long random walk.
fn undo_depths(game: &Game) -> Result<Vec<u64>> {
    let cartridge = compile(game)?.cartridge();
    let engine = Engine::new(Cartridge::open(&cartridge)?);
    let mut memory = vec![0; engine.layout().bytes() as usize + UNDO_BYTES];
    let mut player = bytecell::Game::new(engine, &mut memory)?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut random_input = move || {
        use Input::{Action, Down, Left, Right, Up};
        [Up, Down, Left, Right, Action][usize::from(random.u8(..5))]
    };
    let mut depths = Vec::new();
    for entry in 0..game.entries.len() as u16 {
        if player.start(entry, b"1", &mut ()).is_ok() {
            let mut changes = |input| player.press(input, &mut ()).contains(Events::CHANGED);
            let made = (0..20 * WALK)
                .filter(|_| changes(random_input()))
                .take(WALK)
                .count();
            // A walk that shuts its hero in never fills the ring.
            if made == WALK {
                depths.push((0..).take_while(|_| changes(Input::Undo)).count() as u64);
            }
        }
    }
    Ok(depths)
}
