//! Where a 6502's cycles go.

use std::collections::BTreeMap;
use std::ops::Range;

use bytecell_players::Symbol;

const TRANSLATED: &str = "(translated rules)";
const UNNAMED: &str = "(code without a name)";
const INTERRUPTS: &str = "(interrupts, beyond idling)";
/// A stint with this many instructions is surely work, so they need not all be kept.
const MAX_PROPOSED: usize = 1 << 20;

/// The cycles of a replay's steps, counted twice over.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// By source line, with all that the engine does for that line. Zero is the
    /// rest of the turn: input, movement, undo and any drawing.
    pub lines: BTreeMap<usize, u64>,
    /// By function of the engine.
    pub functions: BTreeMap<String, u64>,
    /// How many groups of rules had no room as machine code.
    pub interpreted_groups: usize,
    /// The size of the machine code made of the others.
    pub translated_bytes: usize,
}

/// The machine code of a game's rules.
pub struct Code {
    ranges: Vec<Range<usize>>,
    /// Each stretch, and its source line or zero.
    lines: Vec<(Range<u32>, usize)>,
    interpreted_groups: usize,
}

impl Code {
    pub fn of(
        parts: &[(&str, Range<u32>)],
        lines: &[(Range<u32>, usize)],
        interpreted_groups: usize,
    ) -> Self {
        let pieces = parts.iter().filter(|(name, _)| *name == "translated rules");
        Self {
            ranges: pieces
                .map(|(_, range)| range.start as usize..range.end as usize)
                .collect(),
            lines: lines.to_vec(),
            interpreted_groups,
        }
    }
}

pub struct Sampler {
    code: Code,
    by_address: Vec<u64>,
    /// For each address, an index into `by_stretch`; zero outside the rules' code.
    stretches: Vec<u16>,
    by_stretch: Vec<u64>,
    /// The stretch last run, and the stack pointer there. It pays for all that it calls.
    current: (u16, u8),
    in_interrupts: u64,
    /// Instructions that may yet turn out to have been waiting: address, stack pointer and cycles.
    proposed: Vec<(u32, u8, u8)>,
    /// How many of this stint's were accepted early.
    accepted: usize,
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

impl Sampler {
    pub fn new(code: Code) -> Self {
        // An address in a bank has the bank's number above its 16 bits.
        let end = code.ranges.iter().map(|it| it.end).max().unwrap_or(0);
        let end = (end + 1).next_multiple_of(0x1_0000);
        let mut stretches = vec![0; end];
        for (stretch, (range, _)) in (1..).zip(&code.lines) {
            stretches[range.start as usize..range.end as usize].fill(stretch);
        }
        Self {
            by_address: vec![0; end],
            stretches,
            by_stretch: vec![0; code.lines.len() + 1],
            current: (0, 0),
            in_interrupts: 0,
            proposed: Vec::new(),
            accepted: 0,
            code,
        }
    }

    /// Counts an instruction.
    #[inline]
    pub fn add(&mut self, address: u32, stack: u8, cycles: u64) {
        let stretch = self.stretches[address as usize];
        if stretch != 0 || stack > self.current.1 {
            self.current = (stretch, stack);
        }
        self.by_address[address as usize] += cycles;
        self.by_stretch[usize::from(self.current.0)] += cycles;
    }

    /// Notes an instruction, to be counted if it is accepted.
    #[inline]
    pub fn propose(&mut self, address: u32, stack: u8, cycles: u64) {
        if self.proposed.len() == MAX_PROPOSED {
            let accepted = self.proposed();
            self.accept(0);
            self.accepted = accepted;
        }
        self.proposed.push((address, stack, cycles as u8));
    }

    pub fn proposed(&self) -> usize {
        self.accepted + self.proposed.len()
    }

    /// Forgets all but the first `count` that were proposed.
    pub fn withdraw_after(&mut self, count: usize) {
        self.proposed.truncate(count.saturating_sub(self.accepted));
    }

    /// Counts what was proposed, and some cycles of interrupts.
    pub fn accept(&mut self, in_interrupts: u64) {
        for (address, stack, cycles) in std::mem::take(&mut self.proposed) {
            self.add(address, stack, cycles.into());
        }
        (self.accepted, self.in_interrupts) = (0, self.in_interrupts + in_interrupts);
    }

    pub fn finish(self, symbols: impl Iterator<Item = Symbol>) -> Profile {
        let mut profile = Profile {
            interpreted_groups: self.code.interpreted_groups,
            translated_bytes: self.code.ranges.iter().map(Range::len).sum(),
            lines: BTreeMap::from([(0, self.in_interrupts)]),
            functions: BTreeMap::from([(INTERRUPTS.to_owned(), self.in_interrupts)]),
        };
        let lines = [0]
            .into_iter()
            .chain(self.code.lines.iter().map(|&(_, line)| line));
        for (line, cycles) in lines.zip(self.by_stretch) {
            *profile.lines.entry(line).or_default() += cycles;
        }
        let mut unclaimed = self.by_address;
        let mut claim = |name: String, range: Range<usize>| {
            let own = unclaimed.get_mut(range).unwrap_or_default();
            *profile.functions.entry(name).or_default() +=
                own.iter_mut().map(std::mem::take).sum::<u64>();
        };
        for range in self.code.ranges {
            claim(TRANSLATED.to_owned(), range);
        }
        for symbol in symbols {
            claim(
                short_name(symbol.name),
                symbol.address as usize..(symbol.address + symbol.size) as usize,
            );
        }
        claim(UNNAMED.to_owned(), 0..0x1_0000);
        profile.lines.retain(|_, cycles| *cycles != 0);
        profile.functions.retain(|_, cycles| *cycles != 0);
        profile
    }
}
