//! Steps that match one rule, write its cells and give its commands.

use std::collections::BTreeSet;

use bytecell::Commands;
use bytecell::program::{BRACKET_BYTES, Op, variable};
use bytecell_puzzlescript::model::Command;

use super::Emitter;
use super::gates::Gate;
use super::probes::CellTest;
use super::search::Search;
use super::writes::Writing;
use crate::analysis::pattern::{Group, Rule, Slot};
use crate::analysis::screen::{rare_later_brackets, rare_later_runs};
use crate::analysis::set::EMPTY;
use crate::analysis::sleep::Sleepers;
use crate::analysis::strategy::{Rest, can_spoil, strategy, swept};
use crate::code::Label;

/// A list that is usually shorter than this often has one cell.
const FEW: f32 = 4.0;
/// One that is usually shorter than this nearly always has.
const ONE: f32 = 1.5;

/// What the group around a rule wants of it.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub writing: Writing,
    /// The gates that the group has passed already.
    pub passed: &'a BTreeSet<Gate>,
    /// In a random group, where to go once the drawn match is written.
    pub drawn: Option<Label>,
    pub own_bit: Sleepers,
}

/// How a match comes to be written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Found {
    /// The search stands on it.
    JustNow,
    /// It was collected, and the anchor is back on it. The label is for a match
    /// that needs no second test.
    Pushed(Label),
    /// It is the current combination of collected matches.
    Combined,
    /// So it is, of two brackets whose matches are in the registers of their numbers. The
    /// label is for a pair that needs no second test, with the anchor on the first.
    Paired(Label),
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
    pub(super) fn rule(&mut self, rule: &Rule, setting: Setting<'_>) {
        let strategy = strategy(rule, setting.drawn.is_some());
        if matches!(strategy.rest, Rest::Nothing) && rule.commands.is_empty() {
            return;
        }
        let step = self.plan.packing.step(rule.direction);
        let gates = self.gates(rule);
        self.line(rule.line);
        self.block(|this, skip| {
            gates
                .difference(setting.passed)
                .for_each(|&gate| this.require_gate(gate, skip));
            let later_runs = rare_later_runs(rule, &this.plan.index);
            let later_brackets = match &strategy.rest {
                Rest::Collected { brackets, .. } => rare_later_brackets(brackets, &this.plan.index),
                Rest::Nothing | Rest::AsFound(_) => Vec::new(),
            };
            let mut guards: Vec<Search<'_>> = (strategy.guards.iter().copied())
                .chain(later_brackets)
                .chain(&later_runs)
                .map(|guard| this.search_for(guard, step, rule.late))
                .collect();
            guards.sort_by(|a, b| a.anchor.visits.total_cmp(&b.anchor.visits));
            let is_unguarded = gates.is_empty() && guards.is_empty() && setting.own_bit == 0;
            guards
                .into_iter()
                .for_each(|guard| this.require_match(guard, skip));
            let searches: Vec<Search<'_>> = match &strategy.rest {
                Rest::Nothing => Vec::new(),
                Rest::AsFound(bracket) => vec![this.search_for(bracket, step, rule.late)],
                Rest::Collected { brackets, .. } => brackets
                    .iter()
                    .map(|bracket| this.search_for(bracket, step, rule.late))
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
                Rest::AsFound(_) => this.write_as_found(rule, searches[0], setting),
                Rest::Collected { by_rows, .. } => {
                    this.combinations(rule, &searches, by_rows, setting, skip)
                }
            }
        });
    }

    fn write_as_found(&mut self, rule: &Rule, search: Search<'_>, mut setting: Setting<'_>) {
        let swept = swept(search.bracket, &self.plan.universe, rule.late);
        setting.writing.swept = swept.filter(|_| setting.drawn.is_none());
        self.each_match(search, &mut |this, next| {
            this.apply(rule, &[search], setting, next, Found::JustNow);
        });
        for list in &self.plan.index.lists {
            if setting.writing.empties(list) {
                self.op(Op::EmptyList, &[list.number]);
            }
        }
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
        self.op(Op::BeginMatches, &[]);
        if let [search] = searches
            && search.bracket.runs.len() == 1
            && !by_rows
        {
            let is_sound = self.label();
            // A list of one, such as the player's, is too common to pay for collecting.
            let may_be_sole = search.anchor.list.is_some() && search.anchor.visits < FEW;
            self.each_match(*search, &mut |this, _| {
                if may_be_sole {
                    this.branch(Op::IfSole, &[], is_sound);
                }
                this.op(Op::Push, &[]);
            });
            return self.repeat_with(Op::NextPushed, |this, next| {
                this.apply(rule, searches, setting, next, Found::Pushed(is_sound));
            });
        }
        self.needs.brackets = self.needs.brackets.max(searches.len());
        let is_below = |search: &Search<'_>, visits| {
            search.bracket.runs.len() == 1
                && search.anchor.list.is_some()
                && search.anchor.visits < visits
        };
        if let [first, second] = searches
            && setting.drawn.is_none()
            && is_below(first, FEW)
            && is_below(second, ONE)
        {
            return self.pairs(rule, [*first, *second], by_rows, setting, skip);
        }
        searches
            .iter()
            .for_each(|&search| self.collect(search, by_rows, skip));
        if setting.drawn.is_none() {
            self.commands(rule, setting);
        }
        let top = self.here();
        self.block(|this, next| this.apply(rule, searches, setting, next, Found::Combined));
        self.branch(Op::NextCombination, &[], top);
    }

    /// The combinations of two brackets, which are not collected if each has one match.
    fn pairs(
        &mut self,
        rule: &Rule,
        searches: [Search<'_>; 2],
        by_rows: bool,
        setting: Setting<'_>,
        skip: Label,
    ) {
        let [first_is_sole, both_are_sole, is_sound] = [(); 3].map(|()| self.label());
        self.each_match(searches[0], &mut |this, _| {
            this.branch(Op::IfSole, &[], first_is_sole);
            this.op(Op::Push, &[]);
        });
        let collected = self.here();
        self.branch(Op::Seal, &[2, by_rows.into()], skip);
        self.collect(searches[1], by_rows, skip);
        let top = self.here();
        for bracket in [0, 1] {
            self.op(Op::Fetch, &[bracket * BRACKET_BYTES, 0]);
            self.op(Op::Save, &[bracket]);
        }
        self.block(|this, next| {
            this.apply(rule, &searches, setting, next, Found::Paired(is_sound))
        });
        self.branch(Op::NextCombination, &[], top);
        self.jump(skip);

        self.place(first_is_sole);
        self.op(Op::Save, &[0]);
        self.each_match(searches[1], &mut |this, _| {
            this.branch(Op::IfSole, &[], both_are_sole);
            this.op(Op::Load, &[0]);
            this.op(Op::Push, &[]);
            this.jump(collected);
        });
        self.jump(skip);
        self.place(both_are_sole);
        self.op(Op::Save, &[1]);
        self.op(Op::Load, &[0]);
        self.jump(is_sound);
    }

    /// Writes the match at the anchor, or the current combination of collected ones.
    fn apply(
        &mut self,
        rule: &Rule,
        searches: &[Search<'_>],
        setting: Setting<'_>,
        next: Label,
        found: Found,
    ) {
        let runs: Vec<(usize, usize)> = (searches.iter().enumerate())
            .flat_map(|(bracket, search)| {
                (0..search.bracket.runs.len()).map(move |run| (bracket, run))
            })
            .collect();
        let mut fetched = match found {
            Found::Combined => None,
            Found::Paired(_) => Some((1, 0)),
            Found::JustNow | Found::Pushed(_) => Some((0, 0)),
        };
        let mut fetch = |this: &mut Self, (bracket, run): (usize, usize)| match found {
            _ if fetched.replace((bracket, run)) == Some((bracket, run)) => {}
            Found::Paired(_) => this.op(Op::Load, &[bracket as u8]),
            _ => this.op(Op::Fetch, &[bracket as u8 * BRACKET_BYTES, 2 * run as u8]),
        };
        if setting.drawn.is_some() {
            self.branch(Op::Candidate, &[], next);
        } else if found != Found::JustNow {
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
        if let Found::Pushed(is_sound) | Found::Paired(is_sound) = found {
            fetch(self, (0, 0));
            self.place(is_sound);
        }
        let mut writing = setting.writing;
        if rule.slots().any(Slot::surely_changes) {
            self.note_change(writing);
            writing.change_bits = 0;
        }
        for &(bracket, run) in &runs {
            let mut cells: Vec<_> = searches[bracket]
                .cells(run)
                .filter(|(_, cell)| cell.writes())
                .collect();
            // A list that has just lost its only cell is the quickest to add to.
            let fills = |slot: &Slot| slot.puts() && slot.put.to != EMPTY;
            cells.sort_by_key(|(_, cell)| !rule.draws() && cell.slots.iter().any(fills));
            for (cursor, pattern) in cells {
                fetch(self, (bracket, run));
                self.write_cell(cursor, pattern, writing);
            }
        }
        if found != Found::Combined || setting.drawn.is_some() {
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
