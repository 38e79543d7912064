//! The part of a build that is the same for the C64 and the MEGA65.

use super::form::Form;
use super::image::{Image, UNDO, undo_bytes};
use super::medium::Medium;
use super::release::Release;
use super::storage::Storage;
use crate::error::Error;
use crate::link::Wishes;
use crate::music::Music;
use crate::program;
use bytecell::shell::Setup;
use bytecell::{Cartridge, Screen};
use bytecell_compiler::Compiled;
use bytecell_compiler::mos::{self, Installation, Needs};
use bytecell_convert::Splash;
use bytecell_convert::shot::{Front, Painter, Studio};
use bytecell_formats::sid::Bank;
use bytecell_formats::{Contents, Word};
use std::cell::OnceCell;
use std::sync::Arc;

/// A compressed program, if the medium has one, and the whole medium.
pub struct Packed {
    pub program: Vec<u8>,
    pub file: Vec<u8>,
}

/// The parts that are the same on both machines.
pub struct Job {
    /// Some level may not show whole on the C64.
    pub may_scroll: bool,
    pub compiled: Compiled,
    /// These follow from that, and take a while to make.
    pub cartridge: Vec<u8>,
    pub needs: [OnceCell<Needs>; 3],
    pub storage: Storage,
    pub title: String,
    pub sound: Vec<u8>,
    pub codes: Vec<u8>,
    pub words: Vec<u8>,
    pub front: Front,
    /// These two are the C64's alone.
    pub splash: Option<Splash>,
    pub music: Option<Music>,
}

impl Job {
    /// Whether the bank of sounds has a tune.
    pub fn has_tune(&self) -> bool {
        let bank: Bank = bytemuck::pod_read_unaligned(&self.sound[..size_of::<Bank>()]);
        bank.tune.iter().any(|voice| voice.get() != 0)
    }

    /// What the game asks of the parts that both players have.
    pub fn wishes(&self, form: Form) -> Wishes {
        let needs = match form {
            Form::Plain | Form::Gathered | Form::Far => &self.needs[0],
            Form::Interpreted => &self.needs[1],
            Form::Banked => &self.needs[2],
        };
        let interprets = form == Form::Interpreted;
        let needs = needs.get_or_init(|| mos::needs(&form.suit(&self.compiled), interprets));
        let mut wishes = Wishes {
            called: needs.called.clone(),
            idle: needs.unreachable.clone(),
            hole: self.music.as_ref().map_or(0..0, |it| it.extent.clone()),
            ..Wishes::default()
        };
        if i16::try_from(self.compiled.layout().cell_bytes()).is_ok() {
            wishes.idle.push("locate_by_dividing");
        }
        if Cartridge::trusted(&self.cartridge).view().realtime_interval == 0 {
            wishes.idle.push("::tick_when_due");
        }
        if !self.has_tune() {
            wishes.idle.push("Sid>::toggle_music");
        }
        if self.front.leaflets.is_empty() {
            wishes.idle.push("leaflet");
        }
        if self.sound.len() <= size_of::<Bank>() {
            wishes.idle.extend(["Sid>::play", "commodore_sound"]);
        }
        wishes
    }

    pub fn contents(&self, image: &mut Image, art: Word) -> Result<Contents, Error> {
        let count = |count: usize| Word::new(count as u16);
        let Setup { view, players, .. } = Setup::of(Cartridge::trusted(&self.cartridge));
        let intervals = [
            view.key_repeat_interval,
            view.again_interval,
            view.realtime_interval,
        ];
        Ok(Contents {
            art,
            sound: image.place("sound", &self.sound)?,
            codes: [
                image.place("level codes", &self.codes)?,
                count(self.codes.len() / 4),
            ],
            words: [
                image.place("menu texts", &self.words)?,
                count(self.words.len()),
            ],
            players: [
                image.place("player objects", players.as_flattened())?,
                count(players.len()),
            ],
            screen: match view.screen {
                Screen::Whole => [0; 3],
                Screen::Flick { width, height } => [1, width, height],
                Screen::Zoom { width, height } => [2, width, height],
            },
            intervals: intervals.map(Word::new),
        })
    }

    pub fn finish(
        &self,
        Packed { program, file }: Packed,
        image: &Image,
        installed: &Installation,
        painter: Arc<dyn Painter>,
        mut warnings: Vec<String>,
    ) -> Release {
        if installed.interpreted_groups != 0 {
            let groups = installed.interpreted_groups;
            warnings.push(format!(
                "there is no room to speed up {groups} of the groups of rules"
            ));
        }
        let undo = undo_bytes(&image.parts);
        if undo < self.compiled.restart_bytes().min(*UNDO.end()) {
            warnings.push("to fit the game, undo may not reach back past a restart".into());
        }
        let mut parts = image.parts.clone();
        parts.retain(|(_, range)| !range.is_empty());
        parts.sort_by_key(|(_, range)| range.start);
        Release {
            program_limit: match (self.storage.medium, program.first_chunk()) {
                (Medium::Rom, _) => program::plain_limit(),
                (_, load) => load.map_or(0, |&load| program::limit(u16::from_le_bytes(load))),
            },
            program,
            medium: self.storage.medium,
            saves: self.storage.saves,
            file,
            title: self.title.clone(),
            codes: self
                .codes
                .chunks(4)
                .map(|code| String::from_utf8_lossy(code).into())
                .collect(),
            parts,
            spare: image.spare(),
            player: image.player.clone(),
            interpreted_groups: installed.interpreted_groups,
            lines: installed.lines.clone(),
            studio: Studio {
                cartridge: self.cartridge.clone(),
                codes: self.codes.clone(),
                words: self.words.clone(),
                painter,
                front: self.front.clone(),
            },
            warnings,
        }
    }
}
