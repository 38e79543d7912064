//! Joins a game and its skin into what a player shows and sounds.

mod census;
mod recolor;
mod scenery;
mod stacks;

use crate::cast::{Bits, Cast, Colors, Piece};
use crate::picture::Picture;
use crate::skin::{LEAFLET_KEYS, Outfit, WORD_KEYS};
use crate::sound::{self, NoteList};
use crate::{roles, text, title};
use bytecell::shell::Setup;
use bytecell::{Cartridge, Cue, Engine, Object, Rules};
use bytecell_compiler::Compiled;
use bytecell_puzzlescript::model::Game;

/// `objects` says how the game's objects are found in `cartridge`'s cells.
pub fn cast(
    game: &Game,
    skin: &Outfit,
    cartridge: Cartridge<'_>,
    objects: &[Object],
    name: &str,
) -> Cast {
    let levels: Vec<u16> = game.maps().map(|(entry, _)| entry).collect();
    let page = game
        .prelude
        .flickscreen
        .or(game.prelude.zoomscreen)
        .unwrap_or((usize::MAX, usize::MAX));
    let view = cartridge.view();
    let colors = Colors::new(
        skin.background.unwrap_or(view.background),
        skin.text.unwrap_or(view.foreground),
    );
    let mut cast = Cast {
        pieces: pieces(game, skin, objects),
        stacks: stacks::reachable(game, census::take(cartridge, objects, &levels)),
        views: game
            .maps()
            .map(|(_, map)| [map.width.min(page.0), map.height.min(page.1)])
            .collect(),
        scenery: game.maps().map(|(_, map)| scenery::of(game, map)).collect(),
        colors: Colors {
            accent: skin.accent.unwrap_or(colors.accent),
            ..colors
        },
        paper: skin.paper,
        c64: skin.c64.clone(),
        title: skin.title.clone().unwrap_or_default(),
        font: skin.font.clone(),
    };
    recolor::apply(&mut cast);
    skin.sheet.apply(&mut cast);
    if skin.title.is_none() {
        cast.title = recolor::picture(&title::picture(name, &cast), &cast.c64);
    }
    cast
}

fn pieces(game: &Game, skin: &Outfit, objects: &[Object]) -> Vec<Piece> {
    let (players, movers, roles) = (
        roles::members(&game.player),
        roles::movers(game),
        roles::roles(game),
    );
    let shape = |id: usize| {
        (
            game.objects[id].layer,
            game.objects[id]
                .sprite
                .map(|row| row.map(|dot| dot.is_some())),
        )
    };
    let mut pieces: Vec<Piece> = Vec::new();
    for (id, object) in game.objects.iter().enumerate() {
        let look = skin.looks.get(&id).cloned().unwrap_or_default();
        let picture = look
            .picture
            .unwrap_or_else(|| Picture::from_fn(5, 5, |x, y| object.sprite[y][x]));
        // A hero who waits for a turn is usually the player in other colours.
        let is_double =
            !picture.is_opaque() && players.iter().any(|&player| shape(player) == shape(id));
        let twin = pieces
            .iter()
            .find(|other| other.figure != 0 && other.picture == picture);
        let figure = match twin {
            _ if players.contains(&id) => 1,
            _ if !movers.contains(&id) => 0,
            Some(twin) => twin.figure,
            None => 2 + (id % 254) as u8,
        };
        let Object { field, value } = objects[id];
        pieces.push(Piece {
            name: object.name.clone(),
            picture,
            small: look.small,
            bits: Bits {
                plane: field.plane,
                mask: field.mask,
                value,
            },
            figure,
            hero: look.hero.unwrap_or(players.contains(&id) || is_double),
            role: roles[id],
        });
    }
    pieces
}

/// The game with texts that the font can show and the skin's title and author, and that title.
/// `name` stands in for a missing one.
pub fn titled(game: &Game, compiled: &Compiled, skin: &Outfit, name: &str) -> (Compiled, String) {
    let mut compiled = text::respelt(compiled, text::in_font);
    let own_title = || text::in_font(game.prelude.title.as_deref().unwrap_or(name));
    let title = skin.texts.get("title").cloned().unwrap_or_else(own_title);
    compiled.texts[usize::from(Engine::TITLE)] = title.clone().into();
    if let Some(author) = skin.texts.get("author") {
        compiled.texts[usize::from(Engine::AUTHOR)] = author.clone().into();
    }
    (compiled, title)
}

/// The shell's words. `menu_key` names the key that leads to the title page.
pub fn words(game: &Game, skin: &Outfit, menu_key: &str) -> Vec<u8> {
    let (undo, restart, music) = (
        !game.prelude.no_undo,
        !game.prelude.no_restart,
        !skin.tune.is_empty() || skin.sid.is_some(),
    );
    let row = |parts: &[(bool, &str)]| {
        parts
            .iter()
            .filter(|part| part.0)
            .map(|part| part.1)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let menu = format!(" {menu_key} menu");
    let help = [
        row(&[
            (
                true,
                if menu_key == "Q" {
                    "Joystick or WASD"
                } else {
                    "Joystick 2 or WASD"
                },
            ),
            (!game.prelude.no_action, " Fire or X acts"),
        ]),
        row(&[
            (undo, "Z undo"),
            (restart, " R restart"),
            (music, " M music"),
            (true, &menu),
        ]),
        row(&[
            (true, "Fire +"),
            (undo, "left undo,"),
            (restart, "up restart,"),
            (true, "down menu"),
        ]),
    ];
    let usual = Setup::WORDS
        .lines()
        .chain(help.iter().map(|row| row.trim()));
    let usual = WORD_KEYS.iter().zip(usual).map(|(&key, usual)| {
        (
            key,
            if key == "go_on" {
                "Press fire or space"
            } else {
                usual
            },
        )
    });
    let words = usual.map(|(key, usual)| skin.texts.get(key).map_or(usual, String::as_str));
    let mut words = words.collect::<Vec<_>>().join("\n");
    for ((key, usual), pages) in LEAFLET_KEYS.into_iter().zip(&skin.leaflets) {
        let name = skin.texts.get(key).map_or(usual, String::as_str);
        words.extend(pages.iter().map(|pages| format!("\n{name}{pages}")));
    }
    words.into_bytes()
}

/// The bank of effects and the tune.
pub fn sound(skin: &Outfit, cartridge: Cartridge<'_>) -> Vec<u8> {
    sound::bank(&effects(skin, cartridge), &skin.tune)
}

/// The effect of each cue, up to the last that has one.
pub(crate) fn effects(skin: &Outfit, cartridge: Cartridge<'_>) -> Vec<Option<NoteList>> {
    let effect = |cue: Cue| {
        let of_seed = |seed| {
            skin.seed_sounds
                .get(&seed)
                .cloned()
                .unwrap_or_else(|| NoteList::from_seed(seed))
        };
        skin.cue_sounds
            .get(&cue)
            .cloned()
            .or_else(|| cartridge.sound(cue).map(of_seed))
    };
    let mut effects: Vec<_> = (0..=u8::MAX).map(Cue).map(effect).collect();
    effects.truncate(
        effects
            .iter()
            .rposition(Option::is_some)
            .map_or(0, |last| last + 1),
    );
    effects
}
