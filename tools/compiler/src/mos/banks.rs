//! Divides machine code among banks, which take turns in one window.
//!
//! Subroutines stay in RAM, so only a jump ever changes the bank. A bank begins with a *stub*
//! for each place in another that it goes to.

use std::collections::BTreeSet;
use std::ops::Range;

use super::asm::{Argument, Assembler, Other, Piece};
use super::link::{Linked, Segment};
use super::symbols::Address;
use super::target::{Banks, Error};
use crate::code::Label;

const STUB_BYTES: usize = Banks::STUB_BYTES;
/// How much shorter a bank is made if its stubs and long branches did not fit.
const RETREAT: usize = 64;

/// The code of each bank.
#[derive(Clone, Debug, Default)]
pub struct Banked(Vec<Assembler>);

/// The banks as they lie in their window.
#[derive(Default)]
pub struct Filled {
    pub banks: Vec<Vec<u8>>,
    pub gates: Vec<Segment>,
    /// The address of the gate of each entry.
    pub entries: Vec<u16>,
    pub lines: Vec<(Range<u32>, usize)>,
}

/// Gives the banks, and what stays in RAM.
pub fn divide(code: &Assembler, banks: &Banks) -> Result<(Banked, Assembler), Error> {
    let (places, mut labels) = (places(code), code.labels);
    let resident = first_resident(code, &places);
    let crossings = crossings(code, &places);
    let (mut parts, mut start) = (Vec::new(), 0);
    // Each part goes on at a new label, with which the next begins.
    let begin = |start: usize, label| {
        let line = code.pieces[..start]
            .iter()
            .rfind(|it| matches!(it.0, Piece::Line(_)));
        let head = [(Piece::Label(Label(label)), 0)]
            .into_iter()
            .chain(line.copied());
        head.collect::<Vec<_>>()
    };
    labels += 1;
    while start < resident {
        let mut room = banks.window.len();
        let part = loop {
            let end = start + quietest(&code.pieces[start..resident], &crossings[start..], room);
            let mut part = Assembler::new(labels + 1);
            part.pieces = begin(start, labels - 1);
            part.pieces.extend(&code.pieces[start..end]);
            part.push(Piece::jump(Label(labels)));
            // At worst each place outside the bank needs a stub, and is too far for a branch.
            if link(&part, banks, outside(&part).len(), vec![0; part.labels]).is_some() {
                (start, labels) = (end, labels + 1);
                break part;
            }
            room = room.min(part.size()) - RETREAT;
        };
        parts.push(part);
    }
    if parts.len().max(1) > banks.numbers.len() {
        return Err(Error::TooLarge {
            what: "of banks for its translated rules".into(),
            needed: parts.len() * banks.window.len(),
            limit: banks.numbers.len() * banks.window.len(),
        });
    }
    let mut rest = Assembler::new(labels);
    rest.pieces = begin(resident, labels - 1);
    rest.pieces.extend(&code.pieces[resident..]);
    Ok((Banked(parts), rest))
}

/// The piece that each label is.
fn places(code: &Assembler) -> Vec<usize> {
    let mut places = vec![0; code.labels];
    for (at, (piece, _)) in code.pieces.iter().enumerate() {
        if let Piece::Label(label) = piece {
            places[label.0] = at;
        }
    }
    places
}

/// From here on lies all that is called, and all that it goes on to.
fn first_resident(code: &Assembler, places: &[usize]) -> usize {
    let mut first = code.pieces.len();
    for &(piece, _) in &code.pieces {
        if let Piece::Plain(opcode, Argument::Label(to)) = piece
            && opcode == Other::Jsr as u8
        {
            first = first.min(places[to.0]);
        }
    }
    for (at, (piece, _)) in code.pieces.iter().enumerate().rev() {
        if let Some(to) = piece.target().filter(|_| at >= first) {
            first = first.min(places[to.0]);
        }
    }
    first
}

/// About how often a rehearsal would have changed banks, if one began at each piece.
fn crossings(code: &Assembler, places: &[usize]) -> Vec<i64> {
    let mut changes = vec![0; code.pieces.len() + 2];
    for (at, &(piece, share)) in code.pieces.iter().enumerate() {
        let jump = piece.target().filter(|&to| piece != Piece::call(to));
        let next = (!piece.leaves()).then_some(at + 1);
        for to in jump.map(|to| places[to.0]).into_iter().chain(next) {
            changes[at.min(to) + 1] += 1 + i64::from(share);
            changes[at.max(to) + 1] -= 1 + i64::from(share);
        }
    }
    let sums = changes.iter().scan(0, |sum, change| {
        *sum += change;
        Some(*sum)
    });
    sums.collect()
}

/// How many pieces to put in a bank: all, or else the best place in its last quarter.
fn quietest(pieces: &[(Piece, u32)], crossings: &[i64], room: usize) -> usize {
    let (mut size, mut best) = (0, (i64::MAX, 0));
    for (count, (piece, _)) in pieces.iter().enumerate() {
        if size + piece.size() > room {
            return best.1;
        }
        size += piece.size();
        if 4 * size < 3 * room {
            best.1 = count + 1;
        } else if crossings[count + 1] <= best.0 {
            best = (crossings[count + 1], count + 1);
        }
    }
    pieces.len()
}

fn own_labels(part: &Assembler) -> impl Iterator<Item = usize> {
    part.pieces.iter().filter_map(|(piece, _)| match piece {
        Piece::Label(label) => Some(label.0),
        _ => None,
    })
}

/// The labels that a bank jumps to and does not have.
fn outside(part: &Assembler) -> BTreeSet<usize> {
    let jumps =
        (part.pieces.iter()).filter_map(|&(it, _)| it.target().filter(|&to| it != Piece::call(to)));
    let mut labels: BTreeSet<_> = jumps.map(|label| label.0).collect();
    for label in own_labels(part) {
        labels.remove(&label);
    }
    labels
}

fn link<'a>(
    part: &'a Assembler,
    banks: &Banks,
    stubs: usize,
    labels: Vec<u32>,
) -> Option<Linked<'a>> {
    let free = banks.window.start + (stubs * STUB_BYTES) as u32..banks.window.end;
    Linked::among(part, &[free], labels)
}

/// Goes by a routine to a place, whose bank is above its address. It keeps the registers and flags.
fn stub(banks: &Banks, routine: u16, place: u32) -> [u8; STUB_BYTES] {
    const PHP: u8 = 0x08;
    const PHA: u8 = 0x48;
    const LDA: u8 = 0xA9;
    const STA: u8 = 0x8D;
    let [low, high, bank, _] = place.to_le_bytes();
    let [first, second, routine] =
        [banks.destination, banks.destination + 1, routine].map(u16::to_le_bytes);
    #[rustfmt::skip]
    let bytes = [
        PHP, PHA,
        LDA, low, STA, first[0], first[1],
        LDA, high, STA, second[0], second[1],
        LDA, bank, Other::Jmp as u8, routine[0], routine[1],
    ];
    bytes
}

impl Banked {
    /// The addresses of the player that the code names.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.0.iter().flat_map(Assembler::addresses)
    }

    /// Links the banks beside the code in RAM.
    pub fn fill(
        &self,
        banks: &Banks,
        resident: &Linked<'_>,
        entries: &[Label],
        resolve: impl Fn(Address) -> u16,
    ) -> Filled {
        let in_ram = resident.labels();
        let is_banked = |label: &usize| in_ram[*label] == 0;
        let (mut places, mut linked) = (in_ram.to_vec(), Vec::new());
        for (&bank, part) in banks.numbers.iter().zip(&self.0) {
            let stubs: Vec<_> = outside(part).into_iter().filter(is_banked).collect();
            let mut labels = in_ram.to_vec();
            for (address, &label) in banks.window.clone().step_by(STUB_BYTES).zip(&stubs) {
                labels[label] = address;
            }
            let code = link(part, banks, stubs.len(), labels).expect("it was divided to fit");
            for label in own_labels(part) {
                places[label] = bank << 16 | code.labels()[label];
            }
            linked.push((bank, stubs, code));
        }
        let mut filled = Filled::default();
        for (bank, stubs, code) in linked {
            let stubs = stubs
                .iter()
                .flat_map(|&label| stub(banks, banks.switch, places[label]));
            let own = code.segments(&resolve).into_iter().flat_map(|it| it.1);
            filled.banks.push(stubs.chain(own).collect());
            let in_bank = |(at, line): (Range<u32>, _)| {
                ((bank << 16) + at.start..(bank << 16) + at.end, line)
            };
            filled.lines.extend(code.lines().into_iter().map(in_bank));
        }
        for (gate, entry) in (banks.gates..).step_by(STUB_BYTES).zip(entries) {
            // Any bank will do for code in RAM.
            let bank = if is_banked(&entry.0) {
                0
            } else {
                banks.numbers[0]
            };
            let place = bank << 16 | places[entry.0];
            filled
                .gates
                .push((gate.into(), stub(banks, banks.enter, place).into()));
            filled.entries.push(gate);
        }
        filled
    }
}
