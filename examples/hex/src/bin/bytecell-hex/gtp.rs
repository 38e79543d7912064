//! The Go Text Protocol, version 2, as HexGui speaks it.

use crate::player::{Minds, Player};
use bytecell_hex::grid::Content;
use bytecell_hex::{Colour, Place, Position, SIDE};
use std::io::{self, BufRead, Read, Write};

const MAX_LINE_BYTES: u64 = 64 * 1024;

const COMMANDS: [&str; 16] = [
    "all_legal_moves",
    "boardsize",
    "clear_board",
    "final_score",
    "genmove",
    "hexgui-analyze_commands",
    "known_command",
    "komi",
    "list_commands",
    "name",
    "play",
    "protocol_version",
    "quit",
    "showboard",
    "undo",
    "version",
];

type Reply = Result<String, &'static str>;

const SYNTAX_ERROR: &str = "syntax error";

struct Engine {
    player: Player,
    minds: Minds,
    /// The stones. A resignation is no move, so `undo` passes over it.
    moves: Vec<(Colour, Place)>,
}

pub fn serve(
    player: Player,
    seed: u64,
    mut input: impl BufRead,
    mut out: impl Write,
) -> io::Result<()> {
    let mut engine = Engine {
        player,
        minds: Minds::new(seed),
        moves: Vec::new(),
    };
    loop {
        let mut bytes = Vec::new();
        if input
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)?
            == 0
        {
            return Ok(());
        }
        let is_too_long = bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
        if is_too_long {
            input.skip_until(b'\n')?;
        }
        let line = tidy(&bytes);
        let words: Vec<_> = line.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            all => ("", all),
        };
        match if is_too_long {
            Err("line too long")
        } else {
            engine.obey(words)
        } {
            Ok(text) => write!(out, "={id} {text}\n\n")?,
            Err(text) => write!(out, "?{id} {text}\n\n")?,
        }
        out.flush()?;
        if words == ["quit"] && !is_too_long {
            return Ok(());
        }
    }
}

/// A line in lower case, without its comment, control characters or byte order mark.
fn tidy(bytes: &[u8]) -> String {
    let line = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    let command = line.chars().take_while(|&character| character != '#');
    command
        .filter(|&it| it == '\t' || !it.is_control() && it != '\u{feff}')
        .collect()
}

impl Engine {
    fn obey(&mut self, words: &[&str]) -> Reply {
        let (position, mut text) = (self.position(), String::new());
        match *words {
            ["protocol_version"] => text += "2",
            ["name"] => text += "Bytecell Hex",
            ["version"] => text += env!("CARGO_PKG_VERSION"),
            ["known_command", name] => text = COMMANDS.contains(&name).to_string(),
            ["list_commands"] => text = COMMANDS.join("\n"),
            ["quit" | "hexgui-analyze_commands"] => {}
            ["komi", points] => _ = points.parse::<f64>().or(Err(SYNTAX_ERROR))?,
            ["boardsize", side] => self.resize([side, side])?,
            ["boardsize", width, height] => self.resize([width, height])?,
            ["clear_board"] => self.moves.clear(),
            ["play", who, "resign" | "forfeit"] => _ = colour(who)?,
            ["play", _, "swap-pieces" | "swap-sides"] => {
                return Err("illegal move: there is no swap rule");
            }
            ["play", who, cell] => {
                let (colour, place) = (colour(who)?, place(cell)?);
                if position.cells()[place] != Content::Empty {
                    return Err("illegal move");
                }
                self.moves.push((colour, place));
            }
            ["genmove", who] => {
                let colour = colour(who)?;
                let is_open = position.winner().is_none();
                let place = is_open.then(|| self.minds.choose(self.player, &position, colour));
                self.moves.extend(place.map(|place| (colour, place)));
                text = place.map_or("resign".into(), name);
            }
            ["undo"] => _ = self.moves.pop().ok_or("cannot undo")?,
            ["showboard"] => text = picture(&position),
            ["all_legal_moves"] => {
                text = position
                    .empty_cells()
                    .map(name)
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            ["final_score"] => match position.winner().ok_or("cannot score")? {
                Colour::White => text += "W+",
                Colour::Black => text += "B+",
            },
            [name, ..] if COMMANDS.contains(&name) => return Err(SYNTAX_ERROR),
            _ => return Err("unknown command"),
        }
        Ok(text)
    }

    fn position(&self) -> Position {
        let mut position = Position::new();
        for &(colour, place) in &self.moves {
            let _ = position.play(colour, place);
        }
        position
    }

    fn resize(&mut self, sides: [&str; 2]) -> Result<(), &'static str> {
        for side in sides {
            if side.parse::<u64>().or(Err(SYNTAX_ERROR))? != u64::from(SIDE) {
                return Err("unacceptable size");
            }
        }
        self.moves.clear();
        Ok(())
    }
}

fn colour(word: &str) -> Result<Colour, &'static str> {
    match word {
        "w" | "white" => Ok(Colour::White),
        "b" | "black" => Ok(Colour::Black),
        _ => Err("invalid color"),
    }
}

/// Unlike Go, Hex has a column `i`.
fn place(word: &str) -> Result<Place, &'static str> {
    let place = match *word.as_bytes() {
        [column, row] => Place::new(column.wrapping_sub(b'a'), row.wrapping_sub(b'1')),
        _ => None,
    };
    place.ok_or("invalid coordinate")
}

fn name(place: Place) -> String {
    let (x, y) = place.position();
    format!("{}{}", char::from(b'a' + x), y + 1)
}

fn picture(position: &Position) -> String {
    let mut text = String::from("\n  a b c d e f g h i");
    for y in 0..SIDE {
        text += &format!("\n{:1$}", y + 1, usize::from(y) + 1);
        for place in (0..SIDE).filter_map(|x| Place::new(x, y)) {
            text += match position.cells()[place] {
                Content::White => " W",
                Content::Black => " B",
                _ => " .",
            };
        }
    }
    text
}
