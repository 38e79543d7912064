//! Seeded matches between the players.

use crate::player::{Minds, Player};
use bytecell_hex::{Colour, Position};
use clap::Args;
use std::io::{self, Write};
use std::num::NonZeroU32;

#[derive(Args)]
pub struct Options {
    /// Games in each pairing
    #[arg(long, default_value = "400")]
    games: NonZeroU32,
    /// Decides all that is left to chance
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Instead of the tables, play this one against another, half the games in each colour
    #[arg(long, requires = "against", ignore_case = true)]
    player: Option<Player>,
    /// The other one
    #[arg(long, requires = "player", ignore_case = true)]
    against: Option<Player>,
}

pub fn print(options: &Options, mut out: impl Write) -> io::Result<()> {
    use Player::{Easy, Expert, Hard, Normal, Random, TwoDistance};
    let games = options.games;
    let mut matches = vec![(TwoDistance, Hard), (Expert, Hard), (Expert, TwoDistance)];
    if let Some(pairing) = options.player.zip(options.against) {
        matches = vec![pairing];
    } else {
        let whites = [Random, Easy, Normal, Hard];
        writeln!(
            out,
            "Black's wins in {games} games, White first, with 95% intervals\n"
        )?;
        writeln!(
            out,
            "| Black \\ White | {} |",
            whites.map(Player::name).join(" | ")
        )?;
        writeln!(out, "|---|---|---|---|---|")?;
        for black in [Easy, Normal, Hard] {
            let cells = whites.map(|white| {
                share(options, |game| {
                    winner([white, black], seed(options, [white, black], game)) == Colour::Black
                })
            });
            writeln!(out, "| {} | {} |", black.name(), cells.join(" | "))?;
        }
        writeln!(out)?;
    }
    writeln!(
        out,
        "Wins in {games} games, half in each colour, with 95% intervals\n"
    )?;
    writeln!(out, "| Player | Against | Wins |\n|---|---|---|")?;
    for (player, against) in matches {
        // Each opening is played from both sides.
        let wins = share(options, |game| {
            let seed = seed(options, [player, against], game / 2);
            match game % 2 {
                0 => winner([player, against], seed) == Colour::White,
                _ => winner([against, player], seed) == Colour::Black,
            }
        });
        writeln!(out, "| {} | {} | {wins} |", player.name(), against.name())?;
    }
    Ok(())
}

fn seed(options: &Options, players: [Player; 2], game: u32) -> u64 {
    let pairing = players[0] as u64 * 8 + players[1] as u64;
    (u64::from(options.seed) << 32 | u64::from(game)) ^ pairing << 26
}

/// White starts, and both first stones are random.
fn winner(players: [Player; 2], seed: u64) -> Colour {
    let (mut position, mut minds, mut colour) = (Position::new(), Minds::new(seed), Colour::White);
    loop {
        let is_opening = position.empty_cells().count() > 79;
        let player = if is_opening {
            Player::Random
        } else {
            players[colour as usize]
        };
        let place = minds.choose(player, &position, colour);
        assert!(
            position.play(colour, place),
            "{} chose a taken cell",
            player.name()
        );
        if let Some(winner) = position.winner() {
            return winner;
        }
        colour = colour.other();
    }
}

fn share(options: &Options, is_won: impl Fn(u32) -> bool) -> String {
    let games = options.games.get();
    let wins = (0..games).filter(|&game| is_won(game)).count();
    let [share, low, high] = wilson(wins as f64, games.into()).map(|part| 100.0 * part);
    format!("{share:.1}% ({low:.1} to {high:.1})")
}

/// The share of wins and Wilson's interval, which stays true near 100%.
fn wilson(wins: f64, games: f64) -> [f64; 3] {
    const Z: f64 = 1.96;
    let middle = (wins + Z * Z / 2.0) / (games + Z * Z);
    let half = Z / (games + Z * Z) * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [wins / games, (middle - half).max(0.0), middle + half]
}

#[test]
fn the_interval_is_wilsons() {
    let permille = |wins, games| wilson(wins, games).map(|part| (1000.0 * part).round());
    assert_eq!(permille(50.0, 100.0), [500.0, 404.0, 596.0]);
    assert_eq!(permille(400.0, 400.0), [1000.0, 990.0, 1000.0]);
}
