//! All that a running machine borrows.

use bytecell::shell::{Code, MAX_PLANES};
use bytecell::{Cartridge, Engine};
use bytecell_convert::shot::Studio;
use bytecell_convert::sound::Score;
use bytecell_convert::{gba, mega65};
use bytecell_host::Host;
use bytecell_pack::{Commodore, Release};
use bytecell_pipeline::{Project, Target};
use bytecell_replay::LiveC64;

use super::c64::Emulated;
use super::handheld::{Picosystem, Wires};
use super::hosted::Hosted;
use super::machine::{Machine, SEED};
use super::painted::Painted;

/// A game, made ready for a machine.
pub struct Rig {
    kind: Kind,
    codes: Vec<Code>,
    host: Host,
    memory: Vec<u8>,
}

enum Kind {
    C64(Box<Release>),
    Painted(Box<(Studio, Score)>),
    Picosystem(Vec<u8>, Wires),
}

impl Rig {
    /// It is `None` if the machine cannot show the game, and a build then says why. Only on the
    /// C64 must the game also fit.
    pub fn new(project: &Project, target: Target) -> Option<Self> {
        let Project { game, compiled, .. } = project;
        let mut planes = compiled.objects().iter().map(|it| it.field.plane);
        if planes.any(|plane| usize::from(plane) >= MAX_PLANES) {
            return None;
        }
        let (outfit, name) = (&project.skin.mega65, &project.name);
        let kind = match target {
            Target::C64 => Kind::C64(project.any_release(Commodore::C64).ok()?.into()),
            Target::Mega65 => Kind::Painted(mega65::rehearse(game, compiled, outfit, name).into()),
            Target::Gba => {
                let dressed = gba::dress(game, compiled, outfit, name);
                Kind::Painted((dressed.studio, dressed.score).into())
            }
            _ => Kind::Picosystem(project.handheld_cartridge(), Wires::default()),
        };
        let codes = match &kind {
            Kind::C64(release) => release.codes.concat().as_bytes().as_chunks().0.to_vec(),
            Kind::Painted(painted) => painted.0.codes.as_chunks().0.to_vec(),
            Kind::Picosystem(cartridge, _) => Cartridge::trusted(cartridge).codes().to_vec(),
        };
        Some(Self {
            kind,
            codes,
            host: Host::new(compiled),
            memory: Vec::new(),
        })
    }

    pub(super) fn switch_on(
        &mut self,
        project: &Project,
    ) -> Option<(Box<dyn Machine + '_>, &[Code], &Host)> {
        let machine: Box<dyn Machine> = match &self.kind {
            Kind::C64(release) => {
                let c64 = LiveC64::start(release, &project.compiled, SEED);
                Box::new(Emulated::new(c64.ok()?))
            }
            Kind::Painted(painted) => {
                let (studio, score) = &**painted;
                let cabinet = Painted::new(studio, score);
                Box::new(Hosted::new(cabinet, studio.engine(), &mut self.memory)?)
            }
            Kind::Picosystem(cartridge, wires) => {
                let cartridge = Cartridge::trusted(cartridge);
                let (cabinet, engine) = (Picosystem::new(cartridge, wires), Engine::new(cartridge));
                Box::new(Hosted::new(cabinet, engine, &mut self.memory)?)
            }
        };
        Some((machine, &self.codes, &self.host))
    }
}
