//! Gathers variants into groups, and groups into loops.

use crate::diagnostic::{Log, Span, error};
use crate::limits;
use crate::model::{self, Group};
use crate::parse::rule::Rule;
use crate::parse::rules::Loop;

/// The ordinary groups, or the late ones.
#[derive(Default)]
pub(super) struct List {
    groups: Vec<Group>,
    /// From the start of each group's first rule to the end of its last.
    extents: Vec<Span>,
    /// [`Rule::group`] of the last group.
    current: Option<usize>,
    current_is_rigid: bool,
    rigid_groups: usize,
}

impl List {
    pub fn add(&mut self, rule: &Rule, variants: Vec<model::Rule>, log: &mut Log) {
        if variants.is_empty() {
            return;
        }
        if self.current.replace(rule.group) != Some(rule.group) {
            self.groups.push(Group {
                random: rule.random,
                ..Group::default()
            });
            self.extents.push(rule.span.clone());
            self.current_is_rigid = false;
        }
        let last = self.groups.len() - 1;
        self.groups[last].rules.extend(variants);
        self.extents[last].end = rule.span.end;
        if rule.rigid && !std::mem::replace(&mut self.current_is_rigid, true) {
            self.rigid_groups += 1;
            log.within(
                self.rigid_groups,
                limits::RIGID_GROUPS,
                "groups with a rigid rule",
                &rule.span,
            );
        }
    }

    pub fn finish(mut self, loops: &[Loop], log: &mut Log) -> Vec<Group> {
        for Loop { start, end } in loops {
            let [first, past] = [start, end].map(|marker| {
                let before = self
                    .extents
                    .partition_point(|extent| extent.start < marker.start);
                if self.extents[..before]
                    .last()
                    .is_some_and(|extent| extent.end > marker.start)
                {
                    let fault = error("this loop starts or ends inside a group of rules").at(start);
                    log.add(fault.help(
                        "the first rule after `startloop` or `endloop` cannot begin with `+`",
                    ).remedy("a group is in the loop if its first rule is"));
                }
                before
            });
            if first < past {
                self.groups[past - 1].loop_start = Some(first);
            }
        }
        self.groups
    }
}
