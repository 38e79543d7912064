//! What each rule of a game became, as text.

use std::collections::BTreeMap;

use bytecell_compiler::code::{Item, Step};
use bytecell_puzzlescript::model::{
    Bracket, Cell, Command, Game, MotionTest, MotionWrite, ObjectId, ObjectTest, ObjectWrite, Rule,
};
use bytecell_puzzlescript::terminal_safe;

use crate::project::Project;

/// The bytes of 6502 code for each source line that has any, and for none under zero.
pub type MachineCode = BTreeMap<usize, usize>;

/// What one source line became.
#[derive(Default)]
struct Entry {
    variants: Vec<String>,
    steps: Vec<String>,
}

impl Project {
    /// Each rule and win condition, with its variants and its steps of the rule program.
    pub fn listing(&self, machine_code: Option<&MachineCode>) -> String {
        let mut entries = BTreeMap::<usize, Entry>::new();
        let groups = self.game.rules.iter().chain(&self.game.late_rules);
        for rule in groups.flat_map(|group| &group.rules) {
            entries
                .entry(rule.line)
                .or_default()
                .variants
                .push(variant(&self.game, rule));
        }
        for stretch in self.compiled.program().stretches() {
            let (mut line, mut labels) = (0, String::new());
            for item in stretch {
                match item {
                    Item::Line(next) => line = *next,
                    Item::Label(label) => labels += &format!("L{}: ", label.0),
                    Item::Step(it) => {
                        let text = format!("{:<7}{}", std::mem::take(&mut labels), step(it));
                        entries.entry(line).or_default().steps.push(text);
                    }
                    _ => {}
                }
            }
        }
        let (source, mut text) = (Vec::from_iter(self.rules.lines()), String::new());
        let rest = entries.remove(&0).unwrap_or_default();
        let summary = |line: usize, entry: &Entry| {
            let bytes = machine_code.map(|code| match code.get(&line) {
                Some(bytes) => format!(", {bytes} bytes of 6502 code"),
                None => ", no 6502 code of its own".to_owned(),
            });
            format!("{} steps{}", entry.steps.len(), bytes.unwrap_or_default())
        };
        for (&line, entry) in &entries {
            text += &format!(
                "line {line}: {}\n",
                terminal_safe(source.get(line - 1).unwrap_or(&"").trim())
            );
            text.extend(
                entry
                    .variants
                    .iter()
                    .map(|variant| format!("  = {}\n", terminal_safe(variant))),
            );
            text += &match entry.steps.len() {
                0 => "  no steps: it can never match, or a neighbour's steps cover it\n".to_owned(),
                _ => format!("  {}\n", summary(line, entry)),
            };
            text.extend(entry.steps.iter().map(|step| format!("    {step}\n")));
            text.push('\n');
        }
        text + &format!(
            "input, movement and what rules share: {}\n",
            summary(0, &rest)
        )
    }
}

fn step(step: &Step) -> String {
    let mut text = format!("{:?}", step.named())
        .replace(" {", "")
        .replace(" }", "")
        .replace(": ", " ");
    text.extend(
        step.cursor
            .filter(|&cursor| cursor != 0)
            .map(|cursor| format!(", at {cursor:+}")),
    );
    text.extend(step.target.map(|target| format!(" -> L{}", target.0)));
    text
}

/// A variant in PuzzleScript's own notation, but with `a/b` for either of two objects.
fn variant(game: &Game, rule: &Rule) -> String {
    let side = |cell: fn(&Game, &Cell) -> Vec<String>| {
        let bracket = |bracket: &Bracket| {
            let run = |run: &Vec<Cell>| {
                Vec::from_iter(run.iter().map(|it| cell(game, it).join(" "))).join(" | ")
            };
            format!(
                "[ {} ]",
                Vec::from_iter(bracket.runs.iter().map(run)).join(" | ... | ")
            )
        };
        Vec::from_iter(rule.brackets.iter().map(bracket)).join(" ")
    };
    let command = |command: &Command| match command {
        Command::Message(text) => format!(" message {text}"),
        Command::Sfx(number) => format!(" sfx{number}"),
        other => format!(" {}", word(other)),
    };
    let commands: String = rule.commands.iter().map(command).collect();
    format!(
        "{} {} -> {}{commands}",
        word(rule.direction),
        side(before),
        side(after)
    )
    .replace("  ", " ")
}

fn word(value: impl std::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn names(game: &Game, objects: &[ObjectId]) -> String {
    Vec::from_iter(objects.iter().map(|&id| game.objects[id].name.as_str())).join("/")
}

fn before(game: &Game, cell: &Cell) -> Vec<String> {
    let terms = cell
        .tests
        .iter()
        .map(|test| match (&test.object, test.motion) {
            (ObjectTest::NoneOf(objects), _) => format!("no {}", names(game, objects)),
            (ObjectTest::OneOf(objects), MotionTest::Any) => names(game, objects),
            (ObjectTest::OneOf(objects), MotionTest::Stationary) => {
                format!("stationary {}", names(game, objects))
            }
            (ObjectTest::OneOf(objects), MotionTest::Is(motion)) => {
                format!("{} {}", word(motion), names(game, objects))
            }
        });
    terms.collect()
}

fn after(game: &Game, cell: &Cell) -> Vec<String> {
    let mut layers = BTreeMap::new();
    for test in &cell.tests {
        if let ObjectTest::OneOf(objects) = &test.object {
            layers.insert(test.layer, names(game, objects));
        }
    }
    for write in &cell.writes {
        let matched = layers.remove(&write.layer);
        let name = match &write.object {
            ObjectWrite::Set(object) => Some(names(game, &[*object])),
            ObjectWrite::Remove(objects) if matched.is_none() => {
                Some(format!("no {}", names(game, objects)))
            }
            ObjectWrite::Keep | ObjectWrite::Remove(_) => matched,
            ObjectWrite::Clear => None,
        };
        let motion = match write.motion {
            MotionWrite::Keep | MotionWrite::Drop(_) => String::new(),
            MotionWrite::Clear => "stationary ".to_owned(),
            MotionWrite::Set(motion) => word(motion) + " ",
            MotionWrite::Random => "randomdir ".to_owned(),
        };
        layers.extend(name.map(|name| (write.layer, motion + &name)));
    }
    let random = (!cell.random.is_empty()).then(|| format!("random {}", names(game, &cell.random)));
    layers.into_values().chain(random).collect()
}
