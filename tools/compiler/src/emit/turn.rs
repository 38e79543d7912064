//! The steps around the rules: the input, the win conditions and the upkeep of lists.

use std::collections::BTreeMap;

use bytecell::Commands;
use bytecell::program::{Op, variable};
use bytecell_puzzlescript::model::Selector;

use super::probes::Place;
use super::{Emitter, own};
use crate::analysis::index::MOVERS;
use crate::analysis::pattern::Pattern;
use crate::analysis::set::{DIRECTIONS, EMPTY, Set};
use crate::code::Label;

impl Emitter<'_> {
    pub(super) fn rules_routine(&mut self) {
        self.assign(own::CHANGED, 0);
        for class in self.classes.variables() {
            self.assign(class, 0);
        }
        if self.plan.groups.iter().any(|group| group.rigid.is_some()) {
            self.block(|this, retrying| {
                this.branch(
                    Op::IfAny,
                    &[variable::FIRST_ATTEMPT_DONE, u8::MAX],
                    retrying,
                );
                (own::BANS..own::MOTION_CLASSES.start).for_each(|bans| this.assign(bans, 0));
            });
        }
        if self.plan.game.prelude.require_player_movement {
            self.assign(own::PLAYER_FOUND, 0);
        }
        self.revive_standing_motions();
        self.block(|this, no_input| {
            this.skip_if_zero(variable::INPUT, no_input);
            this.body(f32::MAX, Self::give_input);
        });
        self.groups(false);
    }

    fn give_input(&mut self) {
        for player in &self.plan.players {
            self.each_match(self.search_for(player, 0, true), &mut |this, _| {
                for slot in player.cells().flat_map(|cell| &cell.slots) {
                    let packed = &this.plan.packing.layers[slot.layer];
                    if let Some(byte) = packed.motion {
                        // A slot has one motion, so the input replaces a standing one.
                        if packed.standing.is_some() {
                            this.op_at(0, Op::Mark, &[byte, !DIRECTIONS, 0]);
                        }
                        this.op_at(0, Op::MarkWith, &[byte, variable::INPUT]);
                    }
                    this.tell_classes(slot.layer, slot.test.objects);
                }
                this.op_at(0, Op::Enlist, &[MOVERS]);
                if this.plan.game.prelude.require_player_movement {
                    this.assign(own::PLAYER_FOUND, 1);
                }
            });
        }
    }

    /// Gives the input to the classes of whichever of some objects is at the anchor.
    fn tell_classes(&mut self, layer: usize, mut players: Set) {
        let classes = self.classes.on_layer(layer);
        let mut cases = BTreeMap::<Vec<u8>, Set>::new();
        for object in players.iter() {
            let own = classes.iter().filter(|(_, objects)| objects.has(object));
            *cases
                .entry(own.map(|(&class, _)| class).collect())
                .or_default() |= Set::of(object);
        }
        cases.remove(&Vec::new());
        self.block(|this, done| {
            for (classes, objects) in cases {
                this.when(Place::new(0, layer), objects, players, |this| {
                    for class in classes {
                        this.op(Op::Include, &[class, variable::INPUT]);
                    }
                    this.jump(done);
                });
                players = players - objects;
            }
        });
    }

    /// Each layer's bytes for its standing motion and its motion.
    fn standing_layers(&self) -> Vec<(usize, u8, u8)> {
        let layers = self.plan.packing.layers.iter().enumerate();
        layers
            .filter_map(|(layer, packed)| Some((layer, packed.standing?, packed.motion?)))
            .collect()
    }

    /// A late `randomdir` leaves a motion for the next turn, unless the board is
    /// restored first. It waits in a byte of its own, which a retry can read again.
    fn revive_standing_motions(&mut self) {
        for (layer, standing, motion) in self.standing_layers() {
            self.block(|this, disturbed| {
                this.skip_if_zero(variable::UNDISTURBED, disturbed);
                this.each_cell(None, |this, next| {
                    this.require_any(0, standing, DIRECTIONS, next);
                    for direction in (0..4).map(|bit| 1 << bit) {
                        this.block(|this, other| {
                            this.require_any(0, standing, direction, other);
                            this.op_at(0, Op::Mark, &[motion, u8::MAX, direction]);
                        });
                    }
                    this.op_at(0, Op::Enlist, &[MOVERS]);
                });
                for class in this.classes.on_layer(layer).into_keys() {
                    this.raise(class, DIRECTIONS);
                }
            });
        }
    }

    pub(super) fn late_routine(&mut self) {
        for (_, standing, _) in self.standing_layers() {
            self.each_cell(None, |this, _| this.op_at(0, Op::Mark, &[standing, 0, 0]));
        }
        self.groups(true);
        if self.plan.game.prelude.require_player_movement {
            self.body(4.0, |this| this.block(Self::refuse_unless_player_left));
        }
    }

    fn refuse_unless_player_left(&mut self, allowed: Label) {
        let (Selector::Any(members) | Selector::All(members)) = &self.plan.game.player;
        let deserted = self
            .plan
            .objects
            .unselected(&Selector::Any(members.clone()));
        self.skip_if_zero(own::PLAYER_FOUND, allowed);
        self.each_touched(|this, next| {
            deserted
                .iter()
                .for_each(|pattern| this.require_objects(pattern, false, next));
            for player in this.plan.players.iter().flat_map(|player| player.cells()) {
                this.block(|this, other| {
                    this.require_objects(player, true, other);
                    this.jump(allowed);
                });
            }
        });
        self.raise(variable::COMMANDS, Commands::REFUSE.bits());
    }

    fn require_objects(&mut self, pattern: &Pattern, previous: bool, fail: Label) {
        for (layer, wanted) in pattern.object_tests() {
            let place = Place {
                previous,
                ..Place::new(0, layer)
            };
            self.require_object(place, wanted, self.plan.packing.layers[layer].objects, fail);
        }
    }

    pub(super) fn won_routine(&mut self) {
        self.assign(variable::RESULT, 0);
        let mut goals: Vec<_> = self.plan.goals.iter().collect();
        if goals.is_empty() {
            return;
        }
        let visits = |goal: &crate::Goal| {
            goal.brackets
                .iter()
                .map(|bracket| self.plan.index.anchor(bracket).visits)
                .sum::<f32>()
        };
        goals.sort_by(|a, b| visits(a).total_cmp(&visits(b)));
        self.body(f32::MAX, |this| {
            this.block(|this, lost| {
                for goal in goals {
                    this.line(goal.line);
                    this.block(|this, met| {
                        let if_found = if goal.is_wanted { met } else { lost };
                        for bracket in &goal.brackets {
                            this.each_match(this.search_for(bracket, 0, true), &mut |this, _| {
                                this.jump(if_found)
                            });
                        }
                        if goal.is_wanted {
                            this.jump(lost);
                        }
                    });
                }
                this.assign(variable::RESULT, 1);
            });
            this.line(0);
        });
    }

    pub(super) fn reindex_routine(&mut self) {
        if self.plan.index.lists.is_empty() {
            return;
        }
        self.body(4.0, |this| {
            this.each_touched(|this, _| {
                for layer in 0..this.plan.packing.layers.len() {
                    this.block(|this, same| this.reindex_layer(layer, same));
                }
            });
        });
    }

    fn reindex_layer(&mut self, layer: usize, same: Label) {
        let (packed, place) = (self.plan.packing.layers[layer], Place::new(0, layer));
        if self.plan.index.on_layer(layer).next().is_none() {
            return;
        }
        // A level is laid out on an empty board, even in a layer that is never empty.
        let known = packed.objects | Set::of(EMPTY);
        let operands = [packed.byte(), self.byte_of(place.previous()), packed.mask];
        self.branch_at(0, Op::IfSame, &operands, same);
        for (place, op) in [(place.previous(), Op::Delist), (place, Op::Enlist)] {
            for list in self.plan.index.on_layer(layer) {
                self.when(place, list.objects, known, |this| {
                    this.op_at(0, op, &[list.number])
                });
            }
        }
    }
}
