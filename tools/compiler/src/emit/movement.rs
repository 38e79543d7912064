//! Steps that move objects once the rules have given them motions.

use std::collections::BTreeMap;

use bytecell::program::{Op, variable};
use bytecell_puzzlescript::model::Direction;

use super::probes::Place;
use super::{Bits, Emitter, own};
use crate::analysis::index::MOVERS;
use crate::analysis::set::{ACTION, DIRECTIONS, EMPTY, MOVING, Motions, Set};
use crate::analysis::sleep::Sleepers;
use crate::code::Label;
use crate::sounds::Sound;

/// The register with the cell that an object moves from.
const SOURCE: u8 = 0;
const TARGET: u8 = 1;
/// The ban for marks whose numbers, put together, are no group's.
const STRAY_BAN: u8 = 31;

impl Emitter<'_> {
    /// The layers that can have a motion, each with its byte for it.
    fn moving_layers(&self) -> Vec<(usize, u8)> {
        let layers = self.plan.packing.layers.iter().enumerate();
        layers
            .filter_map(|(layer, packed)| Some((layer, packed.motion?)))
            .collect()
    }

    fn rigid_marks(&self) -> Vec<u8> {
        self.plan
            .packing
            .layers
            .iter()
            .filter_map(|layer| layer.rigid_mark)
            .collect()
    }

    pub(super) fn move_routine(&mut self) {
        self.assign(variable::RESULT, 0);
        self.block(|this, done| {
            this.branch(Op::IfEmpty, &[MOVERS], done);
            this.body(f32::MAX, Self::sweep);
            this.block(|this, clear| {
                if this.rigid_marks().is_empty() {
                    this.skip_if_zero(own::BLOCKED, clear);
                }
                this.body(this.plan.census.movers, |this| {
                    this.each_cell(Some(MOVERS), |this, _| {
                        this.report_blocked();
                        this.clear_motions();
                    });
                });
            });
            this.op(Op::EmptyList, &[MOVERS]);
        });
    }

    pub(super) fn stop_routine(&mut self) {
        self.body(0.0, |this| {
            this.each_cell(Some(MOVERS), |this, _| this.clear_motions());
            this.op(Op::EmptyList, &[MOVERS]);
        });
    }

    fn clear_motions(&mut self) {
        for (_, byte) in self.moving_layers() {
            self.op_at(0, Op::Mark, &[byte, !MOVING, 0]);
        }
        for byte in self.rigid_marks() {
            self.op_at(0, Op::Mark, &[byte, 0, 0]);
        }
    }

    /// Goes through the movers until none is both waiting and newly free.
    fn sweep(&mut self) {
        self.block(|this, done| {
            let top = this.here();
            this.assign(own::CHANGED, 0);
            this.assign(own::BLOCKED, 0);
            this.each_cell(Some(MOVERS), |this, _| {
                for (layer, byte) in this.moving_layers() {
                    this.block(|this, next_layer| this.spend_motion(layer, byte, next_layer));
                }
            });
            this.skip_if_zero(own::BLOCKED, done);
            this.branch(Op::IfAny, &[own::CHANGED, u8::MAX], top);
        });
        self.assign(own::CHANGED, 0);
    }

    fn spend_motion(&mut self, layer: usize, byte: u8, done: Label) {
        let motions = self.plan.universe.layers[layer].motions;
        let (stepped, blocked, spent) = (self.label(), self.label(), self.label());
        self.require_any(0, byte, MOVING, done);
        self.op(Op::Save, &[SOURCE]);
        let directions = [
            Direction::Up,
            Direction::Down,
            Direction::Left,
            Direction::Right,
        ];
        for direction in directions
            .into_iter()
            .filter(|&way| motions >> way as u8 & 1 != 0)
        {
            self.block(|this, other| {
                this.require_bits(0, byte, MOVING, 1 << direction as u8, other);
                this.move_anchor(this.plan.packing.step(direction));
                this.jump(stepped);
            });
        }
        if motions & ACTION != 0 {
            self.require_bits(0, byte, MOVING, ACTION, blocked);
            self.sound_motions(&self.move_sounds(layer, ACTION), false);
            self.jump(spent);
        }
        self.place(blocked);
        self.assign(own::BLOCKED, 1);
        self.op(Op::Load, &[SOURCE]);
        self.jump(done);
        self.place(stepped);
        if motions & DIRECTIONS != 0 {
            self.step_in(layer, blocked);
        }
        self.place(spent);
        self.op_at(0, Op::Mark, &[byte, !MOVING, 0]);
    }

    fn move_sounds(&self, layer: usize, motions: Motions) -> Vec<Sound> {
        let moving = self.plan.universe.layers[layer].moving;
        let applies = |sound: &&Sound| {
            sound.layer == layer && sound.motions & motions != 0 && sound.objects.meets(moving)
        };
        self.plan
            .sounds
            .moved
            .iter()
            .filter(applies)
            .copied()
            .collect()
    }

    /// With the anchor at the target, brings a layer's object there if it is free.
    fn step_in(&mut self, layer: usize, blocked: Label) {
        let packed = self.plan.packing.layers[layer];
        let moving = self.plan.universe.layers[layer].moving & packed.objects;
        self.require_bits(0, packed.byte(), packed.mask, 0, blocked);
        self.require_level(0, blocked);
        let sounds = self.move_sounds(layer, DIRECTIONS);
        let is_directional = sounds
            .iter()
            .any(|sound| sound.motions & DIRECTIONS != DIRECTIONS);
        if is_directional {
            self.op(Op::Save, &[TARGET]);
            self.op(Op::Load, &[SOURCE]);
            self.sound_motions(&sounds, false);
            self.op(Op::Load, &[TARGET]);
        }
        self.op(Op::Carry, &[packed.byte(), packed.mask]);
        self.follow_arrival(layer, moving, if is_directional { &[] } else { &sounds });
        self.assign(own::CHANGED, 1);
        self.op(Op::Load, &[SOURCE]);
    }

    /// Sounds, lists and wakes for whichever of some objects has just come to the anchor.
    fn follow_arrival(&mut self, layer: usize, moving: Set, sounds: &[Sound]) {
        let (plan, place) = (self.plan, Place::new(0, layer));
        let mut cases = BTreeMap::<(Vec<u8>, Vec<u8>, Sleepers), Set>::new();
        for object in (moving - Set::of(EMPTY)).iter() {
            let cues = sounds.iter().filter(|sound| sound.objects.has(object));
            let lists = plan
                .index
                .on_layer(layer)
                .filter(|list| list.objects.has(object));
            let duties = (
                cues.map(|sound| sound.cue.0).collect(),
                lists.map(|list| list.number).collect(),
                plan.sleep.woken_by_moving(layer, object),
            );
            *cases.entry(duties).or_default() |= Set::of(object);
        }
        // The player's objects are the likeliest to move.
        let players = plan.players.iter().flat_map(|player| player.cells());
        let players = players.filter_map(|cell| cell.slot(layer));
        let players = players.fold(Set::NONE, |all, slot| all | slot.test.objects);
        let mut cases: Vec<_> = cases.into_iter().collect();
        cases.sort_by_key(|(_, objects)| !objects.meets(players));
        let mut left = moving;
        self.block(|this, done| {
            for ((cues, lists, sleepers), objects) in cases {
                if cues.is_empty() && lists.is_empty() && sleepers == 0 {
                    continue;
                }
                this.when(place, objects, left, |this| {
                    cues.iter().for_each(|&cue| this.op(Op::Sound, &[cue]));
                    lists.iter().for_each(|&list| this.op(Op::Relist, &[list]));
                    this.wake(sleepers);
                    this.jump(done);
                });
                left = left - objects;
            }
        });
    }

    /// Plays those of some sounds whose object and motion are at the anchor.
    fn sound_motions(&mut self, sounds: &[Sound], marked_only: bool) {
        for sound in sounds {
            let packed = self.plan.packing.layers[sound.layer];
            let mark = packed.rigid_mark.filter(|_| marked_only);
            let Some(motion) = packed.motion.filter(|_| mark.is_some() == marked_only) else {
                continue;
            };
            self.block(|this, silent| {
                this.require_any(0, motion, sound.motions, silent);
                if let Some(mark) = mark {
                    this.require_any(0, mark, u8::MAX, silent);
                }
                this.require_object(
                    Place::new(0, sound.layer),
                    sound.objects,
                    packed.objects,
                    silent,
                );
                this.op(Op::Sound, &[sound.cue.0]);
            });
        }
    }

    /// Sounds the motions left at the anchor, and bans the rigid group behind them.
    fn report_blocked(&mut self) {
        let sounds = &self.plan.sounds.blocked;
        self.block(|this, done| {
            let marked = this.label();
            let marks = this.rigid_marks();
            marks
                .iter()
                .for_each(|&mark| this.require_bits(0, mark, u8::MAX, 0, marked));
            this.sound_motions(sounds, false);
            this.jump(done);
            this.place(marked);
            if !marks.is_empty() {
                this.block(Self::ban_lowest);
                this.sound_motions(sounds, true);
            }
        });
    }

    fn ban_lowest(&mut self, done: Label) {
        let groups = self
            .plan
            .groups
            .iter()
            .filter_map(|group| group.rigid)
            .max()
            .unwrap_or(0);
        for packed in &self.plan.packing.layers {
            let (Some(motion), Some(mark)) = (packed.motion, packed.rigid_mark) else {
                continue;
            };
            self.block(|this, higher| {
                this.require_any(0, motion, MOVING, higher);
                this.require_any(0, mark, u8::MAX, higher);
                for group in 1..=groups {
                    this.block(|this, other| {
                        this.require_bits(0, mark, u8::MAX, group, other);
                        this.ban(group - 1, done);
                    });
                }
                this.ban(STRAY_BAN, done);
            });
        }
    }

    /// A new ban has the turn tried again.
    fn ban(&mut self, bit: u8, done: Label) {
        let ban = Bits::nth(own::BANS, bit);
        self.branch(Op::IfAny, &[ban.variable, ban.mask], done);
        self.raise(ban.variable, ban.mask);
        self.assign(variable::RESULT, 1);
        self.jump(done);
    }
}
