//! The compressor whose streams `unpack.s` reads.
//!
//! A stream holds segments, each its address and then runs of literal bytes and
//! copies of earlier output. A copy after a run may reuse the last distance.
//! Numbers are Elias gamma codes whose bits lie in bytes of their own between
//! the literals, so that the unpacker never shifts a literal. Those bits always
//! come in pairs, so it asks for a new byte only before the first of a pair.

use std::ops::Range;

/// A distance is stored as a number of these steps, and a rest of seven bits.
const STEP: usize = 128;
/// This many steps end a segment.
const END: usize = 256;
/// How many earlier places with the same two bytes are tried for a copy.
const CANDIDATES: usize = 128;
/// A copy this long is taken whole, which keeps long runs linear in time.
const LONG_COPY: usize = 200;
/// The unpacker counts in one byte.
const LONGEST: usize = 255;
/// How many ways to each place are kept, each with another last distance.
const WAYS: usize = 6;

/// A compressed stream.
pub struct Stream {
    pub bytes: Vec<u8>,
    /// The lowest address from which it can be unpacked without being overwritten.
    pub lowest: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Literals,
    Again,
    Copy,
}

/// A way to reach a place in the data.
#[derive(Clone, Copy)]
struct Way {
    bits: u32,
    token: Token,
    length: u16,
    /// That of the last copy, or zero.
    distance: u16,
    /// Which way leads to the start of the token.
    before: u8,
}

/// Compresses the `segments` of `memory`, which are not empty and lie in order above page zero.
pub fn crunch(memory: &[u8], segments: &[Range<usize>]) -> Stream {
    let mut finder = Finder {
        memory,
        segments,
        places: vec![Vec::new(); 1 << 16],
    };
    let (mut writer, mut lowest) = (Writer::default(), 0);
    for segment in segments {
        writer.begin(segment.start);
        let mut at = segment.start;
        for way in parse(&mut finder, segment) {
            let (length, distance) = (usize::from(way.length), usize::from(way.distance));
            if at != segment.start {
                writer.bit(way.token == Token::Copy);
            }
            let lead = at.saturating_sub(writer.bytes.len());
            match way.token {
                Token::Copy => writer.copy(distance, length),
                Token::Again => writer.gamma(length),
                Token::Literals => writer.literals(at, &memory[at..at + length]),
            }
            // A run is read as fast as it is written, so its start counts as well.
            lowest = lowest.max(lead);
            at += length;
            lowest = lowest.max(at.saturating_sub(writer.bytes.len()));
        }
        writer.end();
    }
    writer.bytes.push(0);
    Stream {
        bytes: writer.bytes,
        lowest,
    }
}

fn gamma_bits(number: usize) -> u32 {
    2 * number.ilog2() + 1
}

/// Finds earlier places that hold the same bytes.
struct Finder<'a> {
    memory: &'a [u8],
    segments: &'a [Range<usize>],
    /// By their first two bytes.
    places: Vec<Vec<u16>>,
}

impl Finder<'_> {
    /// How many bytes before `end` repeat those `distance` earlier. Gaps hold nothing known.
    fn same(&self, at: usize, end: usize, distance: usize) -> usize {
        let from = at - distance;
        if self.memory[from] != self.memory[at] {
            return 0;
        }
        let source = self.segments.iter().find(|it| it.contains(&from));
        let pairs = self.memory[from..source.map_or(from, |it| it.end)].iter();
        let pairs = pairs.zip(&self.memory[at..end]);
        pairs.take_while(|(a, b)| a == b).count()
    }

    /// The distances and lengths of copies, the nearest first, each at least as long as the last.
    fn copies(&mut self, at: usize, end: usize) -> Vec<(usize, usize)> {
        let mut copies = Vec::new();
        let [first, second, ..] = self.memory[at..end] else {
            return copies;
        };
        let (key, mut longest) = (usize::from(u16::from_le_bytes([first, second])), 2);
        for &from in self.places[key].iter().rev().take(CANDIDATES) {
            let distance = at - usize::from(from);
            if distance > (END - 1) * STEP || longest >= LONG_COPY {
                break;
            }
            let length = self.same(at, end.min(at + LONGEST), distance);
            if length >= longest {
                longest = length;
                copies.push((distance, length));
            }
        }
        self.places[key].push(at as u16);
        copies
    }
}

/// Keeps a way if it is among the cheapest, which come first.
fn offer(ways: &mut Vec<Way>, way: Way) {
    if ways.len() == WAYS && ways[WAYS - 1].bits <= way.bits {
        return;
    }
    let is_run = |way: &Way| way.token == Token::Literals;
    let is_rival = |other: &Way| other.distance == way.distance && is_run(other) == is_run(&way);
    match ways.iter().position(is_rival) {
        Some(rival) if ways[rival].bits <= way.bits => return,
        Some(rival) => drop(ways.remove(rival)),
        None => ways.truncate(WAYS - 1),
    }
    ways.insert(ways.partition_point(|other| other.bits <= way.bits), way);
}

/// Finds a short path of tokens through a segment.
fn parse(finder: &mut Finder<'_>, segment: &Range<usize>) -> Vec<Way> {
    let mut ways: Vec<Vec<Way>> = vec![Vec::new(); segment.len() + 1];
    let step = |bits, token, length: usize, distance: usize, before: usize| Way {
        bits,
        token,
        length: length as u16,
        distance: distance as u16,
        before: before as u8,
    };
    ways[0].push(step(0, Token::Copy, 0, 0, 0));
    let mut done = 0;
    while done < segment.len() {
        let (at, (past, ahead)) = (segment.start + done, ways.split_at_mut(done + 1));
        for (index, here) in past[done].iter().enumerate() {
            let (run, distance) = (usize::from(here.length), usize::from(here.distance));
            if here.token != Token::Literals {
                let way = step(here.bits + 10, Token::Literals, 1, distance, index);
                offer(&mut ahead[0], way);
                continue;
            }
            let bits = here.bits + 8 + gamma_bits(run + 1) - gamma_bits(run);
            let length = here.length + 1;
            offer(
                &mut ahead[0],
                Way {
                    bits,
                    length,
                    ..*here
                },
            );
            if distance != 0 {
                for length in 1..=finder.same(at, segment.end.min(at + LONG_COPY), distance) {
                    let bits = here.bits + 1 + gamma_bits(length);
                    let way = step(bits, Token::Again, length, distance, index);
                    offer(&mut ahead[length - 1], way);
                }
            }
        }
        let mut longest = 1;
        // A segment begins with a literal.
        for (distance, same) in finder
            .copies(at, segment.end)
            .into_iter()
            .filter(|_| done != 0)
        {
            let start = past[done][0].bits + 8 + gamma_bits(distance.div_ceil(STEP));
            for length in (longest + 1).min(same)..=same {
                let way = step(
                    start + gamma_bits(length - 1),
                    Token::Copy,
                    length,
                    distance,
                    0,
                );
                offer(&mut ahead[length - 1], way);
            }
            longest = same;
        }
        done += if longest >= LONG_COPY { longest } else { 1 };
    }
    let (mut path, mut index) = (Vec::new(), 0);
    while done > 0 {
        let way = ways[done][index];
        path.push(way);
        (done, index) = (done - usize::from(way.length), way.before.into());
    }
    path.reverse();
    path
}

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    /// The byte that takes the next bit, and that bit.
    bits_at: usize,
    mask: u8,
}

impl Writer {
    fn begin(&mut self, address: usize) {
        self.bytes.extend((address as u16).to_be_bytes());
        self.mask = 0;
    }

    fn end(&mut self) {
        self.bit(true);
        self.gamma(END);
    }

    /// A run that is too long goes on in a new segment.
    fn literals(&mut self, address: usize, bytes: &[u8]) {
        for (index, run) in bytes.chunks(LONGEST).enumerate() {
            if index != 0 {
                self.end();
                self.begin(address + index * LONGEST);
            }
            self.gamma(run.len());
            self.bytes.extend(run);
        }
    }

    fn bit(&mut self, set: bool) {
        if self.mask == 0 {
            (self.bits_at, self.mask) = (self.bytes.len(), 0x80);
            self.bytes.push(0);
        }
        if set {
            self.bytes[self.bits_at] |= self.mask;
        }
        self.mask >>= 1;
    }

    fn gamma(&mut self, number: usize) {
        self.bit(number > 1);
        self.rest_of_gamma(number);
    }

    fn rest_of_gamma(&mut self, number: usize) {
        for place in (0..number.ilog2()).rev() {
            self.bit(number >> place & 1 == 1);
            self.bit(place != 0);
        }
    }

    /// The length's first bit rides with the distance.
    fn copy(&mut self, distance: usize, length: usize) {
        self.gamma(distance.div_ceil(STEP));
        let rest = ((distance - 1) % STEP) as u8;
        self.bytes.push(rest << 1 | u8::from(length > 2));
        self.rest_of_gamma(length - 1);
    }
}
