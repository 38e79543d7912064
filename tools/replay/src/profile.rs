//! Where a 6502's cycles go.

use std::collections::BTreeMap;
use std::ops::Range;

use bytecell_compiler::mos::Installation;
use bytecell_players::REPLAY_6502;

const TRANSLATED: &str = "(translated rules)";

/// The cycles of a replay's steps, counted twice over.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// By source line, with all that the engine does for that line. Zero is the
    /// rest of the turn: input, movement, undo.
    pub lines: BTreeMap<usize, u64>,
    /// By function of the engine.
    pub functions: BTreeMap<String, u64>,
    /// How many groups of rules had no room as machine code.
    pub interpreted_groups: usize,
    /// The size of the machine code made of the others.
    pub translated_bytes: usize,
}

pub struct Sampler {
    by_address: Vec<u64>,
    /// For each address of translated code that belongs to a line, an index into `by_stretch`.
    stretches: Vec<Option<u32>>,
    by_stretch: Vec<u64>,
    current: usize,
}

/// A function's name without its modules and type arguments, such as `Game::commit`.
fn short_name(path: &str) -> String {
    fn last(path: &str) -> &str {
        path.rsplit("::").next().unwrap_or(path)
    }
    let rest = path
        .split("::<")
        .next()
        .unwrap_or(path)
        .trim_start_matches('<');
    match rest.split_once(['<', '>', ' ']) {
        Some((owner, _)) => format!("{}::{}", last(owner), last(rest)),
        None => last(rest).to_owned(),
    }
}

fn code(installation: &Installation) -> Range<u32> {
    let mut parts = installation.parts.iter().cloned();
    let code = parts.find(|(name, _)| *name == "translated rules");
    code.unwrap_or_default().1
}

impl Sampler {
    pub fn new(installation: &Installation) -> Self {
        let mut stretches = vec![None; 0x1_0000];
        let ends = installation
            .lines
            .iter()
            .skip(1)
            .map(|&(start, _)| usize::from(start));
        let ends = ends.chain([code(installation).end as usize]);
        for (index, (&(start, _), end)) in installation.lines.iter().zip(ends).enumerate() {
            stretches[start.into()..end].fill(Some(index as u32));
        }
        Self {
            by_address: vec![0; 0x1_0000],
            stretches,
            by_stretch: vec![0; installation.lines.len().max(1)],
            current: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, address: u16, cycles: u64) {
        if let Some(stretch) = self.stretches[usize::from(address)] {
            self.current = stretch as usize;
        }
        self.by_address[usize::from(address)] += cycles;
        self.by_stretch[self.current] += cycles;
    }

    pub fn finish(self, installation: &Installation) -> Profile {
        let mut profile = Profile {
            interpreted_groups: installation.interpreted_groups,
            translated_bytes: code(installation).len(),
            ..Profile::default()
        };
        for (&(_, line), &cycles) in installation.lines.iter().zip(&self.by_stretch) {
            *profile.lines.entry(line).or_default() += cycles;
        }
        let mut unclaimed = self.by_address;
        for symbol in REPLAY_6502.symbols() {
            let own = &mut unclaimed[symbol.address as usize..][..symbol.size as usize];
            *profile
                .functions
                .entry(short_name(symbol.name))
                .or_default() += own.iter().sum::<u64>();
            own.fill(0);
        }
        profile
            .functions
            .insert(TRANSLATED.to_owned(), unclaimed.iter().sum());
        profile.lines.retain(|_, cycles| *cycles != 0);
        profile.functions.retain(|_, cycles| *cycles != 0);
        profile
    }
}
