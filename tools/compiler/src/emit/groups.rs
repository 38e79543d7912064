//! Steps that run groups of rules, and the loops around them.

use std::collections::{BTreeSet, HashMap};

use bytecell::Commands;
use bytecell::program::{BRACKET_BYTES, MAX_ROUNDS, Op, variable};
use bytecell_puzzlescript::model::Command;

use super::gates::Gate;
use super::probes::CellTest;
use super::search::Search;
use super::writes::Writing;
use super::{Bits, Emitter, own};
use crate::analysis::interplay::needs_another_pass;
use crate::analysis::pattern::{Group, Rule, Slot};
use crate::analysis::sleep::Sleepers;
use crate::analysis::strategy::{Rest, can_spoil, strategy};
use crate::code::Label;

/// What the group around a rule wants of it.
#[derive(Clone, Copy)]
struct Setting<'a> {
    writing: Writing,
    /// The gates that the group has passed already.
    passed: &'a BTreeSet<Gate>,
    /// In a random group, where to go once the drawn match is written.
    drawn: Option<Label>,
    own_bit: Sleepers,
}

/// Whether any rule has a command that shuts later ones out.
pub fn has_overriding_commands(groups: &[Group]) -> bool {
    let mut commands = groups
        .iter()
        .flat_map(|group| &group.rules)
        .flat_map(|rule| &rule.commands);
    commands.any(|command| matches!(command, Command::Cancel | Command::Restart))
}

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
        let passed = self.common_gates(group);
        self.line(first.line);
        self.block(|this, skip| {
            let is_action = |gate: &&Gate| matches!(gate, Gate::Action(_));
            passed
                .iter()
                .filter(is_action)
                .for_each(|&gate| this.require_gate(gate, skip));
            feature
                .into_iter()
                .chain(awake)
                .for_each(|bits| this.require_set(bits, skip));
            passed
                .iter()
                .filter(|gate| !is_action(gate))
                .for_each(|&gate| this.require_gate(gate, skip));
            if let Some(ban) = group.rigid.map(|rigid| Bits::nth(own::BANS, rigid - 1)) {
                this.branch(Op::IfAny, &[ban.variable, ban.mask], skip);
            }
            this.body(this.heat(group, own_bit != 0), |this| {
                if let Some(awake) = awake {
                    this.op(Op::Assign, &[awake.variable, !awake.mask, 0]);
                }
                this.passes(group, own_bit, &passed, feeds_loop);
            });
        });
    }

    fn heat(&self, group: &Group, sleeps: bool) -> f32 {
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
        group.rules.iter().map(of_rule).sum::<f32>() * if sleeps { 0.5 } else { 1.0 }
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
        let setting = Setting {
            writing: Writing {
                late: group.late,
                notes_change: repeats || feeds_loop || woken != 0,
                rigid_group: group.rigid,
            },
            passed,
            drawn: None,
            own_bit,
        };
        if repeats {
            self.assign(own::PASSES, 0);
        }
        let top = self.here();
        if group.random {
            self.random_group(group, setting);
        } else {
            group.rules.iter().for_each(|rule| self.rule(rule, setting));
        }
        if setting.writing.notes_change {
            self.block(|this, settled| {
                this.skip_if_zero(own::CHANGED, settled);
                this.assign(own::CHANGED, 0);
                this.wake(woken);
                if feeds_loop {
                    this.assign(own::LOOP_CHANGED, 1);
                }
                if repeats {
                    this.branch(Op::Repeat, &[own::PASSES], top);
                    this.wake(own_bit);
                }
            });
        }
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
            this.branch(Op::Draw, &[], count);
        });
    }

    fn rule(&mut self, rule: &Rule, setting: Setting<'_>) {
        let strategy = strategy(rule, setting.drawn.is_some());
        if matches!(strategy.rest, Rest::Nothing) && rule.commands.is_empty() {
            return;
        }
        let step = self.plan.packing.step(rule.direction);
        let search = |this: &Self, bracket| this.search_for(bracket, step, rule.late);
        let gates = self.gates(rule);
        self.line(rule.line);
        self.block(|this, skip| {
            gates
                .difference(setting.passed)
                .for_each(|&gate| this.require_gate(gate, skip));
            let mut guards: Vec<Search<'_>> = strategy
                .guards
                .iter()
                .map(|guard| search(this, guard))
                .collect();
            guards.sort_by(|a, b| a.anchor.visits.total_cmp(&b.anchor.visits));
            let is_unguarded = gates.is_empty() && guards.is_empty() && setting.own_bit == 0;
            guards
                .into_iter()
                .for_each(|guard| this.require_match(guard, skip));
            let searches: Vec<Search<'_>> = match &strategy.rest {
                Rest::Nothing => Vec::new(),
                Rest::AsFound(bracket) => vec![search(this, bracket)],
                Rest::Collected { brackets, .. } => brackets
                    .iter()
                    .map(|bracket| search(this, bracket))
                    .collect(),
            };
            if is_unguarded
                && searches
                    .first()
                    .is_some_and(|search| search.anchor.list.is_none())
            {
                this.needs.scanning_lines.insert(rule.line);
            }
            match strategy.rest {
                Rest::Nothing => this.commands(rule, setting),
                Rest::AsFound(_) => this.each_match(searches[0], &mut |this, next| {
                    this.apply(rule, &searches, setting, next, false);
                }),
                Rest::Collected { by_rows, .. } => {
                    this.combinations(rule, &searches, by_rows, setting, skip)
                }
            }
        });
    }

    fn combinations(
        &mut self,
        rule: &Rule,
        searches: &[Search<'_>],
        by_rows: bool,
        setting: Setting<'_>,
        skip: Label,
    ) {
        // One more than fits shows that some did not.
        let bytes: usize = searches
            .iter()
            .map(|search| self.match_bytes(search.bracket))
            .sum();
        self.needs.match_bytes = self.needs.match_bytes.max(bytes + 2);
        self.needs.brackets = self.needs.brackets.max(searches.len());
        self.op(Op::BeginMatches, &[]);
        searches
            .iter()
            .for_each(|&search| self.collect(search, by_rows, skip));
        if setting.drawn.is_none() {
            self.commands(rule, setting);
        }
        let top = self.here();
        self.block(|this, next| this.apply(rule, searches, setting, next, true));
        self.branch(Op::NextCombination, &[], top);
    }

    /// Writes the match at the anchor, or the current combination of collected ones.
    fn apply(
        &mut self,
        rule: &Rule,
        searches: &[Search<'_>],
        setting: Setting<'_>,
        next: Label,
        is_collected: bool,
    ) {
        let runs: Vec<(usize, usize)> = (searches.iter().enumerate())
            .flat_map(|(bracket, search)| {
                (0..search.bracket.runs.len()).map(move |run| (bracket, run))
            })
            .collect();
        let mut fetched = (!is_collected).then_some((0, 0));
        let mut fetch = |this: &mut Self, (bracket, run): (usize, usize)| {
            if fetched.replace((bracket, run)) != Some((bracket, run)) {
                this.op(Op::Fetch, &[bracket as u8 * BRACKET_BYTES, 2 * run as u8]);
            }
        };
        if setting.drawn.is_some() {
            self.branch(Op::Candidate, &[], next);
        } else if is_collected {
            // Backwards, so that the run to be written first is at hand afterwards.
            for &(bracket, run) in runs.iter().rev() {
                for (cursor, pattern) in searches[bracket]
                    .cells(run)
                    .filter(|(_, cell)| can_spoil(rule, cell))
                {
                    fetch(self, (bracket, run));
                    let test = CellTest {
                        cursor,
                        pattern,
                        late: rule.late,
                        may_be_frame: false,
                    };
                    self.require_pattern(test, None, next);
                }
            }
        }
        let mut writing = setting.writing;
        if writing.notes_change && rule.slots().any(Slot::surely_changes) {
            self.assign(own::CHANGED, 1);
            writing.notes_change = false;
        }
        for &(bracket, run) in &runs {
            for (cursor, pattern) in searches[bracket]
                .cells(run)
                .filter(|(_, cell)| cell.writes())
            {
                fetch(self, (bracket, run));
                self.write_cell(cursor, pattern, writing);
            }
        }
        if !is_collected || setting.drawn.is_some() {
            self.commands(rule, setting);
        }
        if let Some(drawn) = setting.drawn {
            self.jump(drawn);
        }
    }

    fn commands(&mut self, rule: &Rule, setting: Setting<'_>) {
        if rule.commands.is_empty() {
            return;
        }
        // While it matches, it has something to say in every turn.
        self.wake(setting.own_bit);
        let flag = |command: &Command| match command {
            Command::Again => Commands::AGAIN,
            Command::Cancel => Commands::CANCEL,
            Command::Checkpoint => Commands::CHECKPOINT,
            Command::Restart => Commands::RESTART,
            Command::Win => Commands::WIN,
            Command::Message(_) | Command::Sfx(_) => Commands::empty(),
        };
        let flags: Commands = rule.commands.iter().map(flag).collect();
        let overriding = Commands::CANCEL | Commands::RESTART;
        self.block(|this, shut_out| {
            if this.has_overriding_commands {
                let stronger = if flags.contains(Commands::CANCEL) {
                    Commands::CANCEL
                } else {
                    overriding
                };
                this.branch(Op::IfAny, &[variable::COMMANDS, stronger.bits()], shut_out);
            }
            if flags.intersects(overriding) {
                let kept = Commands::LOOP_LIMIT | Commands::FAULT;
                this.op(Op::Silence, &[]);
                this.op(Op::Assign, &[variable::COMMANDS, kept.bits(), flags.bits()]);
            } else {
                this.raise(variable::COMMANDS, flags.bits());
            }
            for command in &rule.commands {
                match command {
                    Command::Sfx(number) => this.op(Op::Sound, &[*number]),
                    Command::Message(text) => {
                        let number = this.texts.number(text);
                        this.op(Op::Message, &number.to_le_bytes());
                    }
                    _ => {}
                }
            }
        });
    }
}
