//! What a handheld needs besides the game itself.

use crate::sound::{Note, NoteList, Touch, Wave};
use crate::{codes, roles, text};
use bytecell::format::Section;
use bytecell::{Cartridge, Cue};
use bytecell_compiler::Compiled;
use bytecell_puzzlescript::model::Game;
use std::collections::BTreeMap;

const FRAME_MILLISECONDS: u8 = 20;
/// As many frames as a beep's one byte of milliseconds holds.
const MAX_FRAMES: u8 = u8::MAX / FRAME_MILLISECONDS;

/// The cartridge for `bytecell::handheld`: with texts that its fonts can show, level codes, the
/// objects that glide, and sounds for a buzzer.
pub fn cartridge(game: &Game, compiled: &Compiled) -> Vec<u8> {
    let mut compiled = text::respelt(compiled, text::ascii);
    let codes = codes::assign(game, &BTreeMap::new());
    compiled.add_section(Section::Codes, codes.into_flattened());
    compiled.add_section(Section::Figures, figures(game));
    compiled.add_section(
        Section::Beeps,
        beeps(Cartridge::trusted(&compiled.cartridge())),
    );
    compiled.cartridge()
}

/// The player's objects share a figure, since they often turn into each other as they move.
fn figures(game: &Game) -> Vec<u8> {
    let mut figures = vec![0; game.objects.len()];
    for (figure, object) in (2..=u8::MAX).zip(roles::movers(game)) {
        figures[object] = figure;
    }
    for &object in roles::members(&game.player) {
        figures[object] = 1;
    }
    figures
}

fn beeps(cartridge: Cartridge<'_>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (cue, seed) in (0..=u8::MAX).filter_map(|cue| Some((cue, cartridge.sound(Cue(cue))?))) {
        let notes = NoteList::from_seed(seed).notes;
        // A buzzer cannot fade, so it leaves out a note's dying away unless that is all there is.
        let is_heard =
            |(index, note): &(usize, &Note)| *index == 0 || note.touch != Touch::Released;
        for (_, note) in notes.iter().enumerate().filter(is_heard) {
            // Nor has it noise, for which a low rasp stands in.
            let drop = if note.wave == Wave::Noise { 4.0 } else { 1.0 };
            let (hertz, slide) = (
                note.frequency.to_num::<f32>() / drop,
                note.slide.to_num::<f32>() / drop,
            );
            for start in (0..note.frames).step_by(MAX_FRAMES.into()) {
                let frames = MAX_FRAMES.min(note.frames - start);
                bytes.push(cue);
                bytes.extend(((hertz + slide * f32::from(start)) as u16).to_le_bytes());
                bytes.extend(((slide * f32::from(frames)) as i16).to_le_bytes());
                bytes.push(frames * FRAME_MILLISECONDS);
            }
        }
    }
    bytes
}
