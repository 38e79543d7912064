//! Gives each of a game's sounds its cue.

use std::collections::BTreeMap;

use bytecell::Cue;
use bytecell_puzzlescript::model::{Game, Seed, SoundEvent, Trigger};

use crate::Error;
use crate::analysis::pattern::{Objects, motion_bit};
use crate::analysis::set::{Motions, Set};

/// The part of a declaration that concerns one layer.
#[derive(Clone, Copy, Debug)]
pub struct Sound {
    pub cue: Cue,
    pub layer: usize,
    pub objects: Set,
    pub motions: Motions,
}

/// Each list is in the order of the declarations.
#[derive(Debug, Default)]
pub struct Sounds {
    pub blocked: Vec<Sound>,
    pub moved: Vec<Sound>,
    pub created: Vec<Sound>,
    pub destroyed: Vec<Sound>,
    pub seeds: BTreeMap<Cue, Seed>,
}

impl Sounds {
    pub fn new(game: &Game, objects: &Objects) -> Result<Self, Error> {
        let events = game
            .event_sounds
            .iter()
            .map(|&(event, seed)| (event_cue(event), seed));
        let mut sounds = Self {
            seeds: events.collect(),
            ..Self::default()
        };
        // All that create come before all that destroy.
        let mut declarations: Vec<_> = game.object_sounds.iter().collect();
        declarations.sort_by_key(|declaration| declaration.trigger == Trigger::Destroy);
        for declaration in declarations {
            let (list, cues, motions) = match &declaration.trigger {
                Trigger::CantMove(motions) => (
                    &mut sounds.blocked,
                    Cue::FIRST_BLOCKED..Cue::FIRST_MOVED,
                    &motions[..],
                ),
                Trigger::Move(motions) => (
                    &mut sounds.moved,
                    Cue::FIRST_MOVED..Cue::FIRST_CREATED,
                    &motions[..],
                ),
                Trigger::Create => (
                    &mut sounds.created,
                    Cue::FIRST_CREATED..Cue(u8::MAX),
                    &[][..],
                ),
                Trigger::Destroy => (
                    &mut sounds.destroyed,
                    Cue::FIRST_CREATED..Cue(u8::MAX),
                    &[][..],
                ),
            };
            // A seed sounds once a turn for all that move with it, but once for
            // each declaration that creates or destroys.
            let same = |&(_, &seed): &(_, &Seed)| !motions.is_empty() && seed == declaration.seed;
            let known = sounds
                .seeds
                .range(cues.clone())
                .find(same)
                .map(|(&cue, _)| cue);
            let used = sounds.seeds.range(cues.clone()).count();
            if known.is_none() {
                let room = usize::from(cues.end.0 - cues.start.0);
                Error::limit(
                    "object sounds of one kind",
                    used + 1,
                    room,
                    Some(declaration.line),
                )?;
            }
            let cue = known.unwrap_or(Cue(cues.start.0 + used as u8));
            sounds.seeds.insert(cue, declaration.seed);
            let motions = motions
                .iter()
                .fold(0, |all, &motion| all | motion_bit(motion));
            list.extend(objects.by_layer(&declaration.objects).into_iter().map(
                |(layer, objects)| Sound {
                    cue,
                    layer,
                    objects,
                    motions,
                },
            ));
        }
        Ok(sounds)
    }
}

/// The cue of an event's sound.
pub fn event_cue(event: SoundEvent) -> Cue {
    match event {
        SoundEvent::Sfx(number) => Cue(number),
        SoundEvent::Undo => Cue::UNDO,
        SoundEvent::Restart => Cue::RESTART,
        SoundEvent::Cancel => Cue::CANCEL,
        SoundEvent::TitleScreen => Cue::TITLE_SCREEN,
        SoundEvent::StartGame => Cue::START_GAME,
        SoundEvent::EndGame => Cue::END_GAME,
        SoundEvent::StartLevel => Cue::START_LEVEL,
        SoundEvent::EndLevel => Cue::END_LEVEL,
        SoundEvent::ShowMessage => Cue::SHOW_MESSAGE,
        SoundEvent::CloseMessage => Cue::CLOSE_MESSAGE,
    }
}
