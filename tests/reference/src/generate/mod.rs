//! Makes up small games, and inputs for them, from a seed.
//!
//! The boards are crowded and the casts small, so that rules meet often.

mod cast;
mod rules;

use bytecell_puzzlescript::model::Entry;
use fastrand::Rng;

use crate::trace::play;
use crate::turn::NOISY_STACK;
use cast::Cast;

/// Keeps out games that would take the slower engines minutes.
const BUDGET: usize = 100_000;

/// A game and something to do in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The game's text.
    pub source: String,
    /// The entry of LEVELS to load.
    pub entry: usize,
    /// For the game's random numbers.
    pub seed: String,
    /// Letters from `UDLRAZXT`.
    pub inputs: String,
}

/// A valid game in which every `again` settles. A seed always gives the same.
pub fn generate(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    loop {
        let mut case = draft(rng.u64(..));
        let Some(game) = bytecell_puzzlescript::read(case.source.as_bytes()).game else {
            continue;
        };
        let Ok(run) = play(&game, case.entry, &case.seed, &case.inputs, BUDGET) else {
            continue;
        };
        // Nobody can play on behind a message, and there the official engine
        // lets a refused move make the finished level winnable again.
        let finished = |step: &serde_json::Value| {
            let entry = step["level"]
                .as_u64()
                .and_then(|entry| game.entries.get(entry as usize));
            !matches!(entry, Some(Entry::Map(_)))
        };
        let mut steps = run.trace["steps"].as_array().into_iter().flatten();
        if let Some(last) = steps.position(finished) {
            case.inputs.truncate(
                last + if game.prelude.require_player_movement {
                    1
                } else {
                    4
                },
            );
        }
        let lively = case.inputs.len() > 5 && run.effective_lines.len() > 1;
        if lively && !run.happened.contains(NOISY_STACK) {
            return case;
        }
    }
}

/// Like [`generate`], but the game may have errors or never settle.
pub fn draft(seed: u64) -> Case {
    let mut dice = Dice(Rng::with_seed(seed));
    let cast = Cast::new(&mut dice);
    let (levels, entry) = levels(&cast, &mut dice);
    let sections = [
        prelude(&mut dice),
        format!("OBJECTS\n\n{}", cast.objects()),
        format!("LEGEND\n{}", cast.legend()),
        format!("SOUNDS\n{}", sounds(&cast, &mut dice)),
        format!("COLLISIONLAYERS\n{}", cast.collision_layers()),
        format!("RULES\n{}", rules::section(&cast, &mut dice)),
        format!("WINCONDITIONS\n{}", win_conditions(&cast, &mut dice)),
        format!("LEVELS\n{levels}"),
    ];
    let letters: Vec<char> = "UUUUDDDDLLLLRRRRAAATTZZZX".chars().collect();
    Case {
        source: sections.join("\n"),
        entry,
        seed: dice.0.u32(..10_000).to_string(),
        inputs: (0..dice.between(15, 40))
            .map(|_| *dice.pick(&letters))
            .collect(),
    }
}

struct Dice(Rng);

impl Dice {
    fn percent(&mut self, chance: u8) -> bool {
        self.0.u8(..100) < chance
    }

    /// Both ends included. Drawn as `u32`, to be the same on every host.
    fn between(&mut self, low: usize, high: usize) -> usize {
        self.0.u32(low as u32..=high as u32) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.between(0, items.len() - 1)]
    }

    /// One of the words, which are separated by spaces.
    fn word(&mut self, words: &'static str) -> &'static str {
        self.pick::<&str>(&words.split(' ').collect::<Vec<_>>())
    }
}

fn prelude(dice: &mut Dice) -> String {
    let options = [
        ("run_rules_on_level_start", 30),
        ("require_player_movement", 10),
        ("noundo", 4),
        ("norestart", 5),
        ("noaction", 4),
        ("realtime_interval 0.2", 10),
        ("flickscreen 4x3", 4),
        ("zoomscreen 3x3", 4),
    ];
    let chosen = options
        .into_iter()
        .filter(|&(_, chance)| dice.percent(chance));
    chosen.fold("title Generated\n".to_owned(), |text, (option, _)| {
        text + option + "\n"
    })
}

fn sounds(cast: &Cast, dice: &mut Dice) -> String {
    let mut text = "sfx0 100\nsfx1 101\nsfx10 110\n".to_owned();
    for _ in 0..dice.between(0, 6) {
        let name = cast.any_name(dice, false);
        // The model forgets repeats, which would hide a `NOISY_STACK`.
        let name = &if name.has_repeats() {
            cast.any_object(dice)
        } else {
            name
        }
        .text;
        let verb = dice.word("move move cantmove cantmove action create destroy");
        let directions = match verb.ends_with("move") && dice.percent(40) {
            true => format!(
                " {} {}",
                dice.word("up down horizontal"),
                dice.word("left right vertical")
            ),
            false => String::new(),
        };
        text += &format!("{name} {verb}{directions} {}\n", dice.between(1, 8));
    }
    text
}

fn win_conditions(cast: &Cast, dice: &mut Dice) -> String {
    let condition = |dice: &mut Dice| {
        let (quantifier, subject) = (
            dice.word("all all no no some any"),
            &cast.any_name(dice, true).text,
        );
        match dice.percent(70) {
            true => format!(
                "{quantifier} {subject} on {}\n",
                cast.any_name(dice, true).text
            ),
            false => format!("{quantifier} {subject}\n"),
        }
    };
    (0..dice.between(0, 3)).map(|_| condition(dice)).collect()
}

/// The section, and the entry of its first map.
fn levels(cast: &Cast, dice: &mut Dice) -> (String, usize) {
    let entry = usize::from(dice.percent(15));
    let mut text = "message Before\n".repeat(entry);
    for _ in 0..dice.between(1, 3) {
        let (width, height) = match dice.between(0, 24) {
            0 => (dice.between(14, 24), dice.between(12, 20)),
            1 => (dice.between(1, 9), 1),
            2 => (1, dice.between(2, 9)),
            _ => (dice.between(3, 8), dice.between(3, 7)),
        };
        let crowding = dice.between(if width > 9 { 5 } else { 20 }, 70) as u8;
        let player = dice.between(0, width * height - 1);
        for y in 0..height {
            let ragged = y > 0 && dice.percent(2);
            for x in 0..if ragged {
                dice.between(1, width + 1)
            } else {
                width
            } {
                text.push(match y * width + x == player {
                    true => cast::PLAYER_GLYPH,
                    false if dice.percent(crowding) => cast.any_glyph(dice),
                    false => '.',
                });
            }
            text.push('\n');
        }
        text += if dice.percent(15) {
            "\nmessage Between\n"
        } else {
            "\n"
        };
    }
    (text, entry)
}
