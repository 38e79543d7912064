//! Steps that run groups of rules, and the loops around them.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use bytecell::Commands;
use bytecell::program::{MAX_ROUNDS, Op, variable};

use super::gates::Gate;
use super::rules::Setting;
use super::writes::Writing;
use super::{Bits, Emitter, own};
use crate::analysis::interplay::needs_another_pass;
use crate::analysis::nest::nests;
use crate::analysis::pattern::{Group, Rule};
use crate::analysis::rounds::Rounds;
use crate::analysis::screen::screens;
use crate::analysis::sleep::Sleepers;
use crate::code::Label;

impl Emitter<'_> {
    /// The ordinary groups or the late ones.
    pub(super) fn groups(&mut self, late: bool) {
        let groups = || {
            self.plan
                .groups
                .iter()
                .enumerate()
                .filter(move |(_, group)| group.late == late)
        };
        let loop_ends: Vec<(usize, usize)> = groups()
            .filter_map(|(end, group)| Some((end, group.loop_start?)))
            .collect();
        let groups: Vec<_> = groups().collect();
        let starts: HashMap<usize, Label> = loop_ends
            .iter()
            .map(|&(_, start)| (start, self.label()))
            .collect();
        if !loop_ends.is_empty() {
            self.assign(own::LOOP_CHANGED, 0);
            self.assign(own::JUMPS, 0);
        }
        self.block(|this, abandon| {
            for (number, group) in groups {
                if let Some(&start) = starts.get(&number) {
                    this.place(start);
                }
                // A change before a loop also earns it a repeat.
                let feeds_loop = loop_ends.last().is_some_and(|&(end, _)| number <= end);
                this.group(number, group, feeds_loop);
                if let Some(start) = group.loop_start {
                    this.end_loop(starts[&start], abandon);
                }
            }
        });
        self.line(0);
    }

    fn end_loop(&mut self, start: Label, abandon: Label) {
        self.block(|this, onward| {
            this.skip_if_zero(own::LOOP_CHANGED, onward);
            this.assign(own::LOOP_CHANGED, 0);
            this.branch(Op::Count, &[own::JUMPS, MAX_ROUNDS + 1], start);
            this.raise(variable::COMMANDS, Commands::LOOP_LIMIT.bits());
            this.jump(abandon);
        });
    }

    fn group(&mut self, number: usize, group: &Group, feeds_loop: bool) {
        let does_something =
            |rule: &Rule| rule.writers().next().is_some() || !rule.commands.is_empty();
        let Some(first) = group
            .rules
            .iter()
            .find(|rule| group.random || does_something(rule))
        else {
            return;
        };
        let own_bit = self.plan.sleep.bit(number);
        let awake =
            (own_bit != 0).then(|| Bits::nth(variable::AWAKE, own_bit.trailing_zeros() as u8));
        let feature =
            self.plan.features.of_group[number].map(|bit| Bits::nth(variable::FEATURES, bit));
        let passed = self.common_gates(&group.rules);
        self.reach = self.plan.features.reach(number);
        self.line(first.line);
        self.block(|this, skip| {
            // The button is seldom pressed, so it rules out more than the level does.
            let (actions, others): (Vec<Gate>, Vec<Gate>) = passed
                .iter()
                .partition(|gate| matches!(gate, Gate::Action(_)));
            actions
                .into_iter()
                .for_each(|gate| this.require_gate(gate, skip));
            feature
                .into_iter()
                .for_each(|bits| this.require_set(bits, skip));
            others
                .into_iter()
                .for_each(|gate| this.require_gate(gate, skip));
            awake
                .into_iter()
                .for_each(|bits| this.require_set(bits, skip));
            if let Some(ban) = group.rigid.map(|rigid| Bits::nth(own::BANS, rigid - 1)) {
                this.branch(Op::IfAny, &[ban.variable, ban.mask], skip);
            }
            if let Some(awake) = awake {
                this.op(Op::Assign, &[awake.variable, !awake.mask, 0]);
            }
            let heat = this.heat(&group.rules) * if own_bit != 0 { 0.5 } else { 1.0 };
            for screen in screens(group, &this.plan.index) {
                this.body(heat, |this| this.screen(&screen, &passed));
                this.skip_if_zero(variable::RESULT, skip);
            }
            this.body(heat, |this| {
                this.passes(group, own_bit, &passed, feeds_loop)
            });
        });
    }

    /// Sets the result to whether any of some rules matches.
    fn screen(&mut self, rules: &[Rule], passed: &BTreeSet<Gate>) {
        self.assign(variable::RESULT, 1);
        self.block(|this, found| {
            for rule in rules {
                let step = this.plan.packing.step(rule.direction);
                this.line(rule.line);
                this.block(|this, skip| {
                    for &gate in this.gates(rule).difference(passed) {
                        this.require_gate(gate, skip);
                    }
                    let search = this.search_for(&rule.brackets[0], step, rule.late);
                    this.each_match(search, &mut |this, _| this.jump(found));
                });
            }
            this.line(rules[0].line);
            this.assign(variable::RESULT, 0);
        });
    }

    fn heat(&self, rules: &[Rule]) -> f32 {
        let of_rule = |rule: &Rule| {
            let visits: f32 = rule
                .brackets
                .iter()
                .map(|bracket| self.plan.index.anchor(bracket).visits)
                .sum();
            let likelihood = |gate: &Gate| match gate {
                Gate::Action(_) => 0.1,
                Gate::Motion(_) => 0.25,
                Gate::List(_) => 0.6,
            };
            0.2 + (1.0 + visits) * self.gates(rule).iter().map(likelihood).product::<f32>()
        };
        self.reach * rules.iter().map(of_rule).sum::<f32>()
    }

    fn passes(
        &mut self,
        group: &Group,
        own_bit: Sleepers,
        passed: &BTreeSet<Gate>,
        feeds_loop: bool,
    ) {
        let repeats = !group.random && needs_another_pass(&group.rules);
        let woken = self
            .plan
            .sleep
            .woken_by(group.rules.iter().flat_map(Rule::writers))
            & !own_bit;
        let rounds = match repeats {
            true => Rounds::new(&group.rules, &self.plan.index),
            false => Rounds::plain(&group.rules),
        };
        let notes_change = repeats || feeds_loop || woken != 0;
        let setting = |rule: usize| Setting {
            writing: Writing {
                late: group.late,
                change_bits: if notes_change { rounds.marks[rule] } else { 0 },
                is_sole_change: rounds.bits() == 0,
                rigid_group: group.rigid,
                swept: None,
            },
            passed,
            drawn: None,
            own_bit,
        };
        let tell_others = |this: &mut Self| {
            this.wake(woken);
            if feeds_loop {
                this.assign(own::LOOP_CHANGED, 1);
            }
        };
        let finished = self.label();
        if repeats {
            self.slide_ahead(group, finished, tell_others);
            self.assign(own::PASSES, 0);
            self.raise(own::CHANGED, rounds.bits());
        }
        let top = self.here();
        if group.random {
            self.random_group(group, setting(0));
        } else {
            self.batches(group, &rounds, setting);
        }
        self.line(group.rules[0].line);
        if notes_change {
            self.block(|this, settled| {
                this.skip_if_zero(own::CHANGED, settled);
                this.op(Op::Assign, &[own::CHANGED, rounds.bits(), 0]);
                tell_others(this);
                if repeats {
                    this.branch(Op::Repeat, &[own::PASSES], top);
                    this.wake(own_bit);
                    if rounds.bits() != 0 {
                        this.assign(own::CHANGED, 0);
                    }
                }
            });
        }
        self.place(finished);
    }

    fn batches<'s>(
        &mut self,
        group: &Group,
        rounds: &Rounds,
        setting: impl Fn(usize) -> Setting<'s>,
    ) {
        for (batch, bit) in &rounds.batches {
            self.block(|this, skip| {
                if *bit != 0 {
                    this.line(group.rules[batch.start].line);
                    this.branch(Op::IfNone, &[own::CHANGED, *bit], skip);
                    this.op(Op::Assign, &[own::CHANGED, !bit, 0]);
                }
                this.nested(group, batch.clone(), setting(batch.start).passed, &setting);
            });
        }
    }

    /// Some rules of a group, with a way past each nest of them.
    fn nested<'s>(
        &mut self,
        group: &Group,
        range: Range<usize>,
        passed: &BTreeSet<Gate>,
        setting: &dyn Fn(usize) -> Setting<'s>,
    ) {
        let singly = |this: &mut Self, range: Range<usize>| {
            for rule in range {
                this.rule(
                    &group.rules[rule],
                    Setting {
                        passed,
                        ..setting(rule)
                    },
                );
            }
        };
        let mut next = range.start;
        for nest in nests(&group.rules[range.clone()]) {
            let inner = range.start + nest.rules.start..range.start + nest.rules.end;
            singly(self, next..inner.start);
            next = inner.end;
            let rules = &group.rules[inner.clone()];
            let gates = self.common_gates(rules);
            self.line(rules[0].line);
            self.block(|this, skip| {
                for &gate in gates.difference(passed) {
                    this.require_gate(gate, skip);
                }
                if let Some(screen) = &nest.screen {
                    let step = this.plan.packing.step(screen.direction);
                    let search = this.search_for(&screen.brackets[0], step, screen.late);
                    let visits = |rule: &Rule| this.plan.index.anchor(&rule.brackets[0]).visits;
                    if 2.0 * search.anchor.visits <= rules.iter().map(visits).sum::<f32>() {
                        this.require_match(search, skip);
                    }
                }
                let passed = &gates.union(passed).copied().collect();
                this.body(this.heat(rules) / 4.0, |this| {
                    this.nested(group, inner, passed, setting)
                });
            });
        }
        singly(self, next..range.end);
    }

    fn random_group(&mut self, group: &Group, setting: Setting<'_>) {
        self.needs.random = true;
        self.op(Op::BeginChoice, &[]);
        self.block(|this, drawn| {
            let count = this.here();
            let drawn = Some(drawn);
            group
                .rules
                .iter()
                .for_each(|rule| this.rule(rule, Setting { drawn, ..setting }));
            this.line(group.rules[0].line);
            this.branch(Op::Draw, &[], count);
        });
    }
}
