//! The compressor whose streams `unpack.s` reads.
//!
//! A stream alternates runs of literal bytes with one or more copies of earlier
//! output. Numbers are Elias gamma codes whose bits lie in bytes of their own
//! between the literals, so that the unpacker never shifts a literal.

/// The farthest that a copy can reach back; the next page ends the stream.
const REACH: usize = 255 * 256;
/// How many earlier places with the same two bytes are tried for a copy.
const CANDIDATES: usize = 256;
/// A copy this long is taken whole, which keeps long runs linear in time.
const LONG_COPY: usize = 200;

/// A compressed stream.
pub struct Stream {
    pub bytes: Vec<u8>,
    /// The most by which the bytes written ever outnumber the bytes read.
    pub lead: usize,
}

/// The cheapest known way to reach a place in the data.
#[derive(Clone, Copy)]
struct Arrival {
    bits: usize,
    length: usize,
    /// Zero for a run of literals.
    distance: usize,
}

/// Compresses `data`, which holds 1 to 65,535 bytes.
pub fn crunch(data: &[u8]) -> Stream {
    let mut writer = Writer::default();
    let (mut done, mut lead, mut after_copy) = (0, 0, false);
    for Arrival {
        length, distance, ..
    } in parse(data)
    {
        if after_copy {
            writer.bit(distance != 0);
        }
        after_copy = distance != 0;
        if after_copy {
            writer.gamma((distance - 1) / 256 + 1);
            writer.bytes.push((distance - 1) as u8);
            writer.gamma(length - 1);
        } else {
            writer.gamma(length);
            writer.bytes.extend(&data[done..done + length]);
        }
        done += length;
        lead = lead.max(done.saturating_sub(writer.bytes.len()));
    }
    if after_copy {
        writer.bit(true);
    }
    writer.gamma(256);
    Stream {
        bytes: writer.bytes,
        lead,
    }
}

fn gamma_bits(number: usize) -> usize {
    2 * number.ilog2() as usize + 1
}

/// Finds a short path of runs and copies through the data.
fn parse(data: &[u8]) -> Vec<Arrival> {
    let mut best = vec![
        Arrival {
            bits: usize::MAX,
            length: 0,
            distance: 0
        };
        data.len() + 1
    ];
    best[0].bits = 0;
    let mut places = vec![Vec::<usize>::new(); 1 << 16];
    let mut at = 0;
    while at < data.len() {
        let here = best[at];
        let mut offer = |end: usize, arrival: Arrival| {
            if arrival.bits < best[end].bits {
                best[end] = arrival;
            }
        };
        let run = if here.distance == 0 { here.length } else { 0 };
        let header = if run == 0 {
            2
        } else {
            gamma_bits(run + 1) - gamma_bits(run)
        };
        offer(
            at + 1,
            Arrival {
                bits: here.bits + 8 + header,
                length: run + 1,
                distance: 0,
            },
        );

        let mut longest = 1;
        if let [first, second, ..] = data[at..] {
            let earlier = &mut places[usize::from(u16::from_le_bytes([first, second]))];
            let near = earlier.iter().rev().take(CANDIDATES);
            for &from in near.take_while(|&&from| at - from <= REACH) {
                let same = data[from..]
                    .iter()
                    .zip(&data[at..])
                    .take_while(|(a, b)| a == b)
                    .count();
                let distance = at - from;
                let start = here.bits + usize::from(run == 0) + 8;
                let start = start + gamma_bits((distance - 1) / 256 + 1);
                for length in longest + 1..=same {
                    let bits = start + gamma_bits(length - 1);
                    offer(
                        at + length,
                        Arrival {
                            bits,
                            length,
                            distance,
                        },
                    );
                }
                longest = longest.max(same);
                if longest >= LONG_COPY {
                    break;
                }
            }
            earlier.push(at);
        }
        at += if longest >= LONG_COPY { longest } else { 1 };
    }
    let mut path = Vec::new();
    while at > 0 {
        path.push(best[at]);
        at -= best[at].length;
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
        for place in (0..number.ilog2()).rev() {
            self.bit(true);
            self.bit(number >> place & 1 == 1);
        }
        self.bit(false);
    }
}
