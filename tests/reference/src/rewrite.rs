//! Runs rules, groups and loops.

use std::collections::BTreeSet;
use std::mem::discriminant;

use bytecell_puzzlescript::model::{Cell, Command, Group, Motion, MotionWrite, ObjectWrite, Rule};

use crate::board::Match;
use crate::turn::Engine;

/// For the passes of a group, and for the jumps of a list's loops.
const LOOP_LIMIT: usize = 200;

impl Engine<'_> {
    /// Runs a list of groups, except the rigid ones whose numbers are banned.
    pub fn run_groups(&mut self, groups: &[Group], banned: &BTreeSet<u8>) {
        let is_rigid = |group: &Group| group.rules.iter().any(|rule| rule.rigid);
        let mut rigid_groups = 0;
        let numbers: Vec<_> = (groups.iter().map(is_rigid))
            .map(|rigid| {
                rigid_groups += u8::from(rigid);
                rigid.then_some(rigid_groups)
            })
            .collect();
        let (mut index, mut changed, mut jumps) = (0, false, 0);
        while let Some(group) = groups.get(index) {
            if numbers[index].is_none_or(|number| !banned.contains(&number)) {
                changed |= self.run_group(group, numbers[index].unwrap_or(0));
            }
            index += 1;
            if let Some(start) = group.loop_start.filter(|_| changed) {
                (index, changed, jumps) = (start, false, jumps + 1);
                self.happened.insert("loop jump");
            }
            if jumps > LOOP_LIMIT {
                self.step.loop_limit = true;
                return;
            }
        }
    }

    fn run_group(&mut self, group: &Group, number: u8) -> bool {
        if group.random {
            return self.run_random_group(group, number);
        }
        for pass in 1..=LOOP_LIMIT {
            self.step.loop_limit |= pass == LOOP_LIMIT;
            let mut changed = false;
            for rule in &group.rules {
                changed |= self.run_rule(rule, number);
            }
            if !changed {
                return pass > 1;
            }
        }
        true
    }

    fn run_rule(&mut self, rule: &Rule, number: u8) -> bool {
        let Some(matches) = self.find(rule) else {
            return false;
        };
        let mut changed = false;
        for index in 0..self.combinations(&matches) {
            changed |= self.apply(rule, &combination(&matches, index), number);
        }
        self.queue_commands(rule);
        changed
    }

    fn run_random_group(&mut self, group: &Group, number: u8) -> bool {
        let mut candidates = Vec::new();
        for rule in &group.rules {
            if let Some(matches) = self.find(rule) {
                candidates.push((rule, self.combinations(&matches), matches));
            }
        }
        let total: usize = candidates.iter().map(|(_, count, _)| count).sum();
        if total == 0 {
            return false;
        }
        let mut index = self.draw(total);
        for (rule, count, matches) in candidates {
            if index < count {
                let changed = self.apply(rule, &combination(&matches, index), number);
                self.queue_commands(rule);
                return changed;
            }
            index -= count;
        }
        unreachable!("the draw is below the total")
    }

    /// The matches of each bracket, if each has some.
    fn find(&mut self, rule: &Rule) -> Option<Vec<Vec<Match>>> {
        self.spend(1).then_some(())?;
        let matches = rule
            .brackets
            .iter()
            .map(|bracket| self.board.matches(bracket, rule.direction));
        matches
            .map(|matches| (!matches.is_empty()).then_some(matches))
            .collect()
    }

    fn combinations(&mut self, matches: &[Vec<Match>]) -> usize {
        let count = matches.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if self.spend(count) { count } else { 0 }
    }

    /// Writes one combination if it still matches.
    fn apply(&mut self, rule: &Rule, places: &[usize], number: u8) -> bool {
        let cells = || {
            places.iter().zip(
                rule.brackets
                    .iter()
                    .flat_map(|bracket| bracket.runs.iter().flatten()),
            )
        };
        if !cells().all(|(&at, cell)| self.board.passes(at, cell)) {
            return false;
        }
        let mut changed = false;
        for (&at, cell) in cells() {
            changed |= self.write(at, cell, if rule.rigid { number } else { 0 });
        }
        if changed {
            self.effective_lines.insert(rule.line);
        }
        changed
    }

    fn write(&mut self, at: usize, cell: &Cell, mark: u8) -> bool {
        let old = self.board.cell(at).to_vec();
        let mut new = old.clone();
        let drawn = (!cell.random.is_empty()).then(|| cell.random[self.draw(cell.random.len())]);
        let drawn_layer = drawn.map(|id| self.game.objects[id].layer);
        if let Some(layer) = drawn_layer {
            new[layer].motion = None;
        }
        let mut replaced = Vec::new();
        for write in &cell.writes {
            let slot = &mut new[write.layer];
            slot.object = match &write.object {
                ObjectWrite::Keep => slot.object,
                ObjectWrite::Set(id) => Some(*id),
                ObjectWrite::Remove(ids) => slot.object.filter(|id| !ids.contains(id)),
                ObjectWrite::Clear => None,
            };
            slot.motion = match write.motion {
                MotionWrite::Keep => slot.motion,
                MotionWrite::Drop(dropped) => slot.motion.filter(|&motion| motion != dropped),
                MotionWrite::Clear => None,
                MotionWrite::Set(motion) => Some(motion),
                MotionWrite::Random => {
                    Some([Motion::Up, Motion::Down, Motion::Left, Motion::Right][self.draw(4)])
                }
            };
            if !matches!(write.motion, MotionWrite::Keep | MotionWrite::Drop(_)) {
                replaced.push(write.layer);
            }
        }
        if let Some(layer) = drawn_layer {
            new[layer].object = drawn;
        }
        if replaced.iter().any(|&layer| new[layer].mark == 0) {
            replaced.iter().for_each(|&layer| new[layer].mark |= mark);
        }
        for (old, new) in old
            .iter()
            .zip(&new)
            .filter(|(old, new)| old.object != new.object)
        {
            self.sounds.destroyed.extend(old.object);
            self.sounds.created.extend(new.object);
        }
        self.board.cell_mut(at).copy_from_slice(&new);
        new != old
    }

    fn queue_commands(&mut self, rule: &Rule) {
        let rank = |commands: &[Command]| {
            (
                commands.contains(&Command::Cancel),
                commands.contains(&Command::Restart),
            )
        };
        match (rank(&self.queue), rank(&rule.commands)) {
            ((true, _), _) | ((_, true), (false, _)) => return,
            (_, (false, false)) => {}
            _ => self.queue.clear(),
        }
        for command in &rule.commands {
            let same = |queued: &Command| match command {
                Command::Message(_) => discriminant(queued) == discriminant(command),
                _ => queued == command,
            };
            if !self.queue.iter().any(same) {
                self.queue.push(command.clone());
                self.effective_lines.insert(rule.line);
            }
        }
    }
}

/// The cells of one match for each bracket; the first bracket varies fastest.
fn combination(matches: &[Vec<Match>], mut index: usize) -> Vec<usize> {
    let mut places = Vec::new();
    for matches in matches {
        places.extend(&matches[index % matches.len()]);
        index /= matches.len();
    }
    places
}
