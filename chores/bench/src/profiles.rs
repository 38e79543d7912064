//! The profiles of several replays, added up.

use std::collections::BTreeMap;

use bytecell_replay::Trace;

const ROWS: usize = 20;

#[derive(Default)]
pub struct Profiles {
    pub is_on: bool,
    turns: i64,
    functions: BTreeMap<String, i64>,
    lines: BTreeMap<String, i64>,
    /// Those of the last replay.
    interpreted_groups: usize,
    translated_bytes: usize,
}

impl Profiles {
    pub fn add(&mut self, trace: &Trace) {
        self.count(trace, 1);
    }

    pub fn subtract(&mut self, trace: &Trace) {
        self.count(trace, -1);
    }

    fn count(&mut self, trace: &Trace, times: i64) {
        let Some(profile) = &trace.profile else {
            return;
        };
        for step in &trace.steps {
            self.turns += times * i64::from(1 + step.again);
        }
        for (name, &cycles) in &profile.functions {
            *self.functions.entry(name.clone()).or_default() += times * cycles as i64;
        }
        for (line, &cycles) in &profile.lines {
            *self.lines.entry(format!("line {line}")).or_default() += times * cycles as i64;
        }
        self.interpreted_groups = profile.interpreted_groups;
        self.translated_bytes = profile.translated_bytes;
    }

    /// Prints the sums if profiles are on, and begins again.
    pub fn show(&mut self) {
        if self.is_on {
            let (bytes, groups) = (self.translated_bytes, self.interpreted_groups);
            println!("    {bytes:>8} bytes of translated rules, {groups} groups interpreted");
            for table in [&self.functions, &self.lines] {
                let mut rows: Vec<_> = table.iter().collect();
                rows.sort_by_key(|&(_, cycles)| -cycles);
                for (name, cycles) in rows.into_iter().take(ROWS) {
                    println!("    {:>8} a turn in {name}", cycles / self.turns);
                }
            }
        }
        *self = Self {
            is_on: self.is_on,
            ..Self::default()
        };
    }
}
