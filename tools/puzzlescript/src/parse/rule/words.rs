//! The keywords of rules.

use super::{Prefix, Spread};
use crate::cursor::Word;
use crate::diagnostic::{Diagnostic, error, quote};
use crate::forks::{self, Place};
use crate::model::{Command, Motion};
use crate::names::Names;
use crate::parse::sounds::sfx_number;

/// What a misspelt word before the first bracket may have meant.
const MODIFIERS: [&str; 12] = [
    "up",
    "down",
    "left",
    "right",
    "horizontal",
    "vertical",
    "orthogonal",
    "late",
    "rigid",
    "random",
    "startloop",
    "endloop",
];
/// And what one after it may have meant.
pub const LONG_WORDS: [&str; 16] = [
    "again",
    "cancel",
    "checkpoint",
    "restart",
    "win",
    "message",
    "left",
    "right",
    "down",
    "action",
    "moving",
    "stationary",
    "horizontal",
    "vertical",
    "perpendicular",
    "randomdir",
];

pub fn prefix(key: &str) -> Option<Prefix> {
    Some(match key {
        "no" => Prefix::No,
        "random" => Prefix::Random,
        "randomdir" => Prefix::RandomDir,
        "stationary" => Prefix::Stationary,
        "up" => Prefix::Moves(Motion::Up),
        "down" => Prefix::Moves(Motion::Down),
        "left" => Prefix::Moves(Motion::Left),
        "right" => Prefix::Moves(Motion::Right),
        "action" => Prefix::Moves(Motion::Action),
        ">" => Prefix::Turned(0),
        "v" => Prefix::Turned(1),
        "<" => Prefix::Turned(2),
        "^" => Prefix::Turned(3),
        "moving" => Prefix::Either(Spread::Moving),
        "orthogonal" => Prefix::Either(Spread::Orthogonal),
        "horizontal" => Prefix::Either(Spread::Horizontal),
        "vertical" => Prefix::Either(Spread::Vertical),
        "parallel" => Prefix::Either(Spread::Parallel),
        "perpendicular" => Prefix::Either(Spread::Perpendicular),
        _ => return None,
    })
}

pub fn command(key: &str, message: &str) -> Option<Command> {
    Some(match key {
        "again" => Command::Again,
        "cancel" => Command::Cancel,
        "checkpoint" => Command::Checkpoint,
        "restart" => Command::Restart,
        "win" => Command::Win,
        "message" => Command::Message(message.to_owned()),
        _ => Command::Sfx(sfx_number(key)?),
    })
}

/// Whether a word could be part of some rule.
pub fn is_known(word: &Word, names: &Names) -> bool {
    let key = word.key();
    ["[", "|", "]", "->", "...", "+", ")", "rigid"].contains(&key.as_str())
        || prefix(&key).is_some()
        || command(&key, "").is_some()
        || names.find(&key).is_some()
}

pub fn misplaced_modifier(word: &Word) -> Diagnostic {
    let text = quote(word.text);
    if word.text.starts_with("//") {
        return forks::next_syntax("a `//` comment", &word.span);
    }
    let fault = match word.key().as_str() {
        "+" => error("`+` must be the first thing on its line"),
        "random" => error("only the first rule of a group can be `random`").help("the word applies to the whole group"),
        "startloop" | "endloop" => error(format!("{text} must have a line to itself")),
        "^" | "v" | "<" | ">" | "parallel" | "perpendicular" => error(format!("a rule's own direction cannot be relative, as {text} is"))
            .help("write `up`, `down`, `left`, `right`, `horizontal` or `vertical`, or nothing for all four"),
        _ => match forks::recognise(Place::Rule, word) {
            Some(fault) => fault,
            None => error(format!("expected a direction or `[`, found {text}")).suggest(word.text, MODIFIERS),
        },
    };
    fault.at(&word.span)
}
