//! A program's steps in one row, with places for labels.

use bytecell::program::variable::{FEATURE_BYTES, FEATURES};
use bytecell::program::{Op, Routine};
use bytecell_compiler::code::{Item, Label, Program, Step};

/// Which groups of rules can match in a level.
pub type Features = [u8; FEATURE_BYTES];

pub struct Flat {
    pub steps: Vec<Step>,
    pub routines: [usize; Routine::ALL.len()],
    labels: Vec<usize>,
    arrivals: Vec<usize>,
    features: Option<Features>,
}

impl Flat {
    pub fn new(program: &Program, features: Option<Features>) -> Self {
        let mut flat = Self {
            steps: Vec::new(),
            routines: Default::default(),
            labels: vec![0; program.labels],
            arrivals: Vec::new(),
            features,
        };
        for (routine, items) in program.routines.iter().enumerate() {
            flat.routines[routine] = flat.steps.len();
            flat.append(items, program);
            flat.steps.push(Step::new(Op::Return, &[]));
        }
        for items in &program.subroutines {
            flat.append(items, program);
        }
        flat.arrivals = (0..flat.steps.len()).collect();
        // Backwards, so that a long row of jumps is followed only once.
        for at in (0..flat.steps.len()).rev() {
            if flat.steps[at].op == Op::Jump && flat.target(at) > at {
                flat.arrivals[at] = flat.arrivals[flat.target(at)];
            }
        }
        flat
    }

    fn append(&mut self, items: &[Item], program: &Program) {
        for item in items {
            match *item {
                Item::Step(step) => match self.lacks_feature(step) {
                    Some(true) => self.steps.push(Step {
                        op: Op::Jump,
                        ..step
                    }),
                    Some(false) => {}
                    None => self.steps.push(step),
                },
                Item::Label(Label(label)) => self.labels[label] = self.steps.len(),
                Item::Body(body) => self.append(&program.bodies[body].items, program),
                Item::Line(_) => {}
            }
        }
    }

    /// Whether a step branches, if it is a test of the level's features and those are known.
    fn lacks_feature(&self, step: Step) -> Option<bool> {
        let [variable, mask, ..] = step.operands;
        let byte = *self
            .features?
            .get(usize::from(variable.checked_sub(FEATURES)?))?;
        (step.op == Op::IfNone).then_some(byte & mask == 0)
    }

    /// Where a step goes if it branches. One without a target gives its own place.
    pub fn target(&self, at: usize) -> usize {
        (self.steps[at].target).map_or(at, |Label(label)| self.labels[label])
    }

    /// The first step from `at` on that is not a jump forwards.
    pub fn arrival(&self, at: usize) -> usize {
        self.arrivals[at]
    }
}
