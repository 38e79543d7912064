//! A machine whose shell and engine run here.

use bytecell::shell::{Key, Stage, Stroke};
use bytecell::{Engine, Game, Input, Lent, Rules};
use bytecell_convert::Picture;
use bytecell_convert::sound::Tone;
use bytecell_replay::{Error, Happening};

use super::machine::Machine;
use super::witness::Witness;

const FRAME_MILLISECONDS: u8 = 20;
const UNDO_BYTES: usize = 64 * 1024;

pub type Witnessed<'a> = Game<Lent<'a>, Witness<'a>>;

/// A shell with its screen and its speaker.
pub trait Cabinet {
    /// Goes back to power-on.
    fn reset(&mut self);

    fn step(&mut self, game: &mut Witnessed<'_>, strokes: &[Stroke], milliseconds: u8) -> Stage;

    /// What each voice sounds in this frame.
    fn tones(&mut self) -> [Tone; 3];

    /// The screen, if it may have changed since the last call.
    fn take_picture(&mut self) -> Option<Picture>;
}

pub struct Hosted<'a, C> {
    cabinet: C,
    game: Witnessed<'a>,
    stage: Stage,
    happenings: Vec<Happening>,
}

impl<'a, C: Cabinet> Hosted<'a, C> {
    pub fn new(cabinet: C, engine: Engine<'a>, memory: &'a mut Vec<u8>) -> Option<Self> {
        memory.resize(engine.layout().bytes() as usize + UNDO_BYTES, 0);
        Some(Self {
            cabinet,
            game: Game::new(Witness::new(engine), memory).ok()?,
            stage: Stage::Off,
            happenings: Vec::new(),
        })
    }

    fn step(&mut self, strokes: &[Stroke], milliseconds: u8) {
        let stage = self.cabinet.step(&mut self.game, strokes, milliseconds);
        // Unlike undo, a restart that is held does not repeat.
        let restarts = |it: &Stroke| it.is_down && matches!(it.key, Key::RESTART | Key(b'R'));
        self.happenings
            .extend(match self.game.parts().0.seen.take() {
                Some(Happening::Turn(Input::Undo)) if strokes.iter().any(restarts) => {
                    Some(Happening::Turn(Input::Restart))
                }
                seen => seen,
            });
        if std::mem::replace(&mut self.stage, stage) != stage {
            self.happenings.push(match stage {
                Stage::Level => Happening::Level,
                Stage::Interlude | Stage::Message | Stage::Ending => Happening::Text,
                _ => Happening::Title,
            });
        }
    }
}

impl<C: Cabinet> Machine for Hosted<'_, C> {
    fn reset(&mut self) {
        self.cabinet.reset();
        self.stage = Stage::Off;
    }

    fn frame(&mut self, stroke: Option<Stroke>) -> Result<[Tone; 3], Error> {
        self.step(stroke.as_slice(), FRAME_MILLISECONDS);
        Ok(self.cabinet.tones())
    }

    fn hurry(&mut self, key: Key) -> Result<(), Error> {
        self.step(
            &[true, false].map(|is_down| Stroke { key, is_down }),
            u8::MAX,
        );
        Ok(())
    }

    fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    fn take_picture(&mut self) -> Option<Picture> {
        self.cabinet.take_picture()
    }
}
