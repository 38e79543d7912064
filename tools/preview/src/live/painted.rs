//! The MEGA65 and the Game Boy Advance, drawn by the painters that take their shots.

use bytecell::shell::{Shell, Stage, Stroke};
use bytecell_convert::Picture;
use bytecell_convert::shot::{Recorder, Studio};
use bytecell_convert::sound::{Score, Tone};

use super::hosted::{Cabinet, Witnessed};
use super::mixer::Mixer;

pub struct Painted<'a> {
    studio: &'a Studio,
    score: &'a Score,
    shell: Shell<'a, Recorder<'a>>,
    mixer: Mixer<'a>,
}

impl<'a> Painted<'a> {
    pub fn new(studio: &'a Studio, score: &'a Score) -> Self {
        Self {
            studio,
            score,
            shell: studio.shell(),
            mixer: Mixer::new(score),
        }
    }
}

impl Cabinet for Painted<'_> {
    fn reset(&mut self) {
        *self = Self::new(self.studio, self.score);
    }

    fn step(&mut self, game: &mut Witnessed<'_>, strokes: &[Stroke], milliseconds: u8) -> Stage {
        self.shell.machine().cues.clear();
        self.shell.machine().strokes.extend(strokes);
        // There is nowhere to quit to.
        let _ = self.shell.step(game, milliseconds.into());
        self.shell.stage()
    }

    fn tones(&mut self) -> [Tone; 3] {
        let recorder = self.shell.machine();
        for &cue in &recorder.cues {
            self.mixer.play(cue);
        }
        self.mixer.next(!recorder.is_music_off)
    }

    fn take_picture(&mut self) -> Option<Picture> {
        self.shell.machine().take_picture()
    }
}
