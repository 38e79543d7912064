use crate::{level, play, shown, start, winning_move};
use bytecell::{Events, Game, Input};
use worm::cell::{BLOCK, FILLED, GROUND, PIECE};
use worm_host::{LEVELS, LargeWorm, Level, memory, pack, solve, text};

fn random_moves(seed: u64) -> impl Iterator<Item = Input> {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        [Input::Up, Input::Down, Input::Left, Input::Right][usize::from(random.u8(..4))]
    })
}

#[test]
fn the_cases() {
    let lines = include_str!("../../../cases.txt").lines();
    let cases: Vec<_> = lines
        .filter(|line| !line.is_empty() && !line.starts_with(';'))
        .collect();
    assert!(cases.len() > 20);
    for case in cases {
        let words: Vec<_> = case.split_whitespace().collect();
        let mut game = start(&level(words[0]));
        let events = play(&mut game, words[1]);
        assert_eq!(shown(&game), words[2], "{case}");
        assert_eq!(
            winning_move(&events),
            words.get(3).map(|_| words[1].len()),
            "{case}"
        );
    }
}

#[test]
fn the_third_level_of_sokoworm_takes_15_moves() {
    let level = level("10..~/2W..~/3o.B./45...");
    assert_eq!(
        winning_move(&play(&mut start(&level), "RDLLDDRRRRULLLU")),
        Some(15)
    );
    assert_eq!(solve(&level).unwrap().len(), 15);
}

#[test]
fn a_chain_has_no_limit_but_the_level() {
    let (packed, mut memory) = (pack(&[level("10BBBBBBBBBBBBBo")]), memory());
    let mut game = Game::new(LargeWorm::new(&packed), &mut memory).unwrap();
    game.start(0, &[], &mut ()).unwrap();
    play(&mut game, "R");
    assert_eq!(Level::of(game.board()).to_string(), ".10BBBBBBBBBBBB=");
}

/// In Sokoworm, a block can vanish behind the entry of one that dropped.
#[test]
fn no_play_loses_a_block_or_a_segment() {
    let census = |level: &Level| {
        let (width, height) = level.size();
        let cells = || (0..width * height).map(|at| level.get((at % width, at / width)));
        let blocks = cells().filter(|cell| cell & PIECE == BLOCK).count();
        let filled = cells().filter(|cell| cell & GROUND == FILLED).count();
        let pieces = cells().filter(|cell| cell & PIECE != 0).count();
        assert_eq!(pieces, blocks + level.worm().len(), "\n{level}");
        (blocks + filled, level.worm().len())
    };
    let level = level("........ / .210BBo. / ..BoB... / .BoBoB.. / ..BoB... / ........");
    let mut crossings = 0;
    for seed in 0..100 {
        let mut game = start(&level);
        for input in random_moves(seed).take(200) {
            game.press(input, &mut ());
            let board = game.board();
            assert_eq!(census(&Level::of(board)), census(&level));
            crossings += board
                .cells()
                .filter(|&cell| board.get(cell, 0) == FILLED | BLOCK)
                .count();
        }
    }
    assert!(crossings > 100, "blocks seldom came over filled holes");
}

/// Plays the moves, and counts how many of them undo then brings back exactly.
fn undoable(level: &Level, moves: &[Input]) -> usize {
    let (mut game, mut history) = (start(level), Vec::new());
    for &input in moves {
        history.push(Level::of(game.board()));
        assert!(game.press(input, &mut ()).contains(Events::CHANGED));
    }
    let mut undone = 0;
    while game.press(Input::Undo, &mut ()).contains(Events::CHANGED) {
        assert_eq!(Some(Level::of(game.board())), history.pop());
        undone += 1;
    }
    undone
}

#[test]
fn eight_kilobytes_undo_a_thousand_moves_on_every_level() {
    for (seed, level) in (0..).zip(text::read(LEVELS).unwrap()).skip(3) {
        // A random walk, which backs out when it is stuck.
        let (mut game, mut moves, mut stuck) = (start(&level), Vec::new(), 0);
        for input in random_moves(seed).take(200_000) {
            if moves.len() == 1000 {
                break;
            } else if game.press(input, &mut ()).contains(Events::CHANGED) {
                moves.push(input);
                stuck = 0;
            } else if stuck < 20 {
                stuck += 1;
            } else {
                (game, stuck) = (start(&level), 0);
                moves.truncate(moves.len().saturating_sub(12));
                moves
                    .iter()
                    .for_each(|&input| _ = game.press(input, &mut ()));
            }
        }
        assert_eq!(undoable(&level, &moves), 1000, "\n{level}");
    }
}

/// Its ends are always far apart, which is the most that a step without a push can cost.
#[test]
fn eight_kilobytes_undo_a_thousand_moves_of_a_long_worm() {
    let level = level("76543210/8~~~~~~./........");
    let lap = "DDLLLLLLLUURRRRRRR".bytes().filter_map(Input::from_letter);
    let moves: Vec<_> = lap.cycle().take(1500).collect();
    assert!((1000..1500).contains(&undoable(&level, &moves)));
}
