//! Fits a PSID file, which brings its own player, to a game that has effects of its own.
//!
//! `audition` finds what the player touches. Its stores to the chips are then rewritten,
//! and `driver.s` calls it from the game's interrupt.

mod audition;

use crate::error::Error;
use crate::program::assemble;
use audition::{Aim, Findings, Pace, SID, STANDARDS};
use bytecell::Cue;
use bytecell_convert::sound::{Psid, SidMusic};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

/// Between the start-up code and the I/O area.
const ROOM: Range<u32> = 0x0900..0xd000;
/// The mean cycles of a frame. More would keep an NTSC machine's interrupt going into the picture.
const BUDGET: f64 = 3300.0;
/// The cycles that a stub adds to a store, and that a byte of the zero page adds to a frame.
const STUB_CYCLES: f64 = 44.0;
const SWAP_CYCLES: f64 = 28.0;
/// A pace this near to a whole number of calls in a frame takes that, and so never stumbles.
const IN_STEP: f64 = 0.005;

const JSR: u8 = 0x20;
const BIT: u8 = 0x2c;
/// Each store that names its address, with the `lda` of the same mode.
const STORES: [(u8, u8); 5] = [
    (0x8d, 0xad),
    (0x8e, 0xad),
    (0x8c, 0xad),
    (0x9d, 0xbd),
    (0x99, 0xb9),
];
/// The driver begins with a jump to each, and the stubs follow.
pub const HOOKS: [&str; 3] = ["frame", "cue", "toggle"];
const STUB_BYTES: usize = 18;

const _: () = assert!(Cue::START_GAME.0 == Cue::TITLE_SCREEN.0 + 1);
const _: () = assert!(Cue::END_GAME.0 == Cue::TITLE_SCREEN.0 + 2);

/// A tune that has been heard, and can work.
pub struct Music {
    name: String,
    /// The memory that it needs.
    pub extent: Range<u32>,
    bytes: Vec<u8>,
    entries: [(&'static str, u16); 2],
    /// The offset of each store that becomes a call, and its stub.
    calls: Vec<(usize, usize)>,
    /// The driver's source.
    source: String,
    pub warnings: Vec<String>,
}

impl Music {
    pub fn new(music: &SidMusic) -> Result<Self, Error> {
        Self::heard(music).map_err(|cause| refusal(&music.name, &cause))
    }

    fn heard(SidMusic { name, psid, songs }: &SidMusic) -> Result<Self, String> {
        let mut findings = Findings::new();
        within_room("it loads at", findings.extent(psid))?;
        let mut paces = BTreeMap::new();
        for &song in songs.iter().flatten() {
            if let std::collections::btree_map::Entry::Vacant(entry) = paces.entry(song) {
                entry.insert(findings.hear(psid, song)?);
            }
        }
        findings.read_on(psid);
        let extent = within_room("it uses the memory at", findings.extent(psid))?;
        paces
            .values()
            .try_for_each(|it| within_budget(it, &findings))?;

        let mut bytes = vec![0; extent.len()];
        let offset = |address: u16| usize::from(address) - extent.start as usize;
        bytes[offset(psid.load)..][..psid.bytes.len()].copy_from_slice(&psid.bytes);
        let (mut stubs, mut calls, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
        for (&address, &aim) in &findings.stores {
            let store = bytes[offset(address)..].first_chunk::<3>().copied();
            let store = store.filter(|_| findings.is_fixed(address));
            match (aim, store) {
                (Aim::Sid, Some(store)) if STORES.iter().any(|it| it.0 == store[0]) => {
                    let known = stubs.iter().position(|&it| it == store);
                    calls.push((offset(address), known.unwrap_or(stubs.len())));
                    stubs.extend(known.is_none().then_some(store));
                }
                // Every instruction with a whole address has these bits.
                (Aim::Chip, Some([opcode, ..])) if opcode & 0x0c == 0x0c || opcode == 0x99 => {
                    bytes[offset(address)..][..3].copy_from_slice(&[BIT, 0, 0]);
                }
                (Aim::Chip, _) => {
                    return Err(format!(
                        "its code at ${address:04X} writes to a chip that the game needs"
                    ));
                }
                _ if warnings.is_empty() && findings.playing_stores.contains(&address) => {
                    warnings.push(format!(
                        "{name} reaches the SID through a pointer at ${address:04X}, so it may cut effects short"
                    ));
                }
                _ => {}
            }
        }
        let jumps = HOOKS.map(|hook| format!("jmp {hook}\n")).concat();
        let stubs: String = stubs.iter().enumerate().map(stub).collect();
        let (swap, tables) = (swap(&findings), tables(songs, &paces));
        Ok(Self {
            name: name.clone(),
            extent,
            bytes,
            entries: [("init", psid.init), ("play", psid.play)],
            calls,
            source: [&jumps, &stubs, &swap, &tables, include_str!("driver.s")].concat(),
            warnings,
        })
    }

    /// The driver, given the player's addresses that it names.
    pub fn driver(&self, origin: u16, player: &[(&str, u16)]) -> Vec<u8> {
        let own = [
            ("sid", SID.start),
            ("title_cue", Cue::TITLE_SCREEN.0.into()),
        ];
        assemble(
            &self.source,
            origin,
            &[player, &own, &self.entries].concat(),
        )
    }

    /// The bytes of its extent, for a driver at that address.
    pub fn tune(&self, driver: u16) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for &(at, stub) in &self.calls {
            let [low, high] = (driver + (3 * HOOKS.len() + stub * STUB_BYTES) as u16).to_le_bytes();
            bytes[at..at + 3].copy_from_slice(&[JSR, low, high]);
        }
        bytes
    }

    /// The error for a game that cannot spare its memory.
    pub fn in_the_way(&self) -> Error {
        let cause = format!(
            "it lies at {}, where this game has no room for it",
            span(&self.extent)
        );
        refusal(&self.name, &cause)
    }
}

fn refusal(name: &str, cause: &str) -> Error {
    Error::Music(format!(
        "{name} cannot be played: {cause}; {}",
        Psid::ADVICE
    ))
}

fn span(range: &Range<u32>) -> String {
    format!("${:04X}-${:04X}", range.start, range.end - 1)
}

fn within_room(verb: &str, extent: Range<u32>) -> Result<Range<u32>, String> {
    if extent.start < ROOM.start || extent.end > ROOM.end {
        return Err(format!(
            "{verb} {}, and must lie within {}",
            span(&extent),
            span(&ROOM)
        ));
    }
    Ok(extent)
}

fn within_budget(pace: &Pace, findings: &Findings) -> Result<(), String> {
    let calls = pace.calls_a_second / STANDARDS[1].frames_a_second();
    let cycles = calls * (pace.cycles + STUB_CYCLES * pace.sid_writes)
        + calls.min(1.0) * SWAP_CYCLES * findings.zero_page.len() as f64;
    if cycles > BUDGET {
        return Err(format!(
            "it takes {cycles:.0} cycles of each frame, and the limit is {BUDGET}, so lower its speed"
        ));
    }
    Ok(())
}

/// Changes no register and no flag, as the store did not.
fn stub((index, &[store, low, high]): (usize, &[u8; 3])) -> String {
    let load = STORES.iter().find(|it| it.0 == store).map_or(0, |it| it.1);
    let register = i32::from(u16::from_le_bytes([low, high])) - i32::from(SID.start);
    let at = |opcode: u8, table: &str| {
        format!(".byte {opcode}, <{table}{register:+}, >{table}{register:+}\n")
    };
    let (keep, test, pass) = (at(store, "shadow"), at(load, "lent"), at(store, "sid"));
    format!("{keep}php\npha\n{test}bmi lent{index}\npla\n{pass}pha\nlent{index}:\npla\nplp\nrts\n")
}

/// Exchanges the tune's zero page with the game's.
fn swap(findings: &Findings) -> String {
    let mut source = String::from("swap:\n");
    for (index, address) in findings.zero_page.iter().enumerate() {
        let kept = format!("kept+{index}");
        _ = writeln!(
            source,
            "ldx {address}\nlda {kept}\nsta {address}\nstx {kept}"
        );
    }
    source + "rts\nkept:\n" + &".byte 0\n".repeat(findings.zero_page.len())
}

fn tables(songs: &[Option<u8>; 3], paces: &BTreeMap<u8, Pace>) -> String {
    let slot = |song: &Option<u8>| song.map_or(0, |song| paces.range(..=song).count() as u8);
    let step = |calls: f64| {
        let is_in_step = (calls / calls.round() - 1.0).abs() < IN_STEP;
        let calls = if is_in_step { calls.round() } else { calls };
        ((calls * 65536.0).round() as u32).to_le_bytes()
    };
    let rates = [0.0]
        .into_iter()
        .chain(paces.values().map(|it| it.calls_a_second));
    let steps: Vec<_> = rates
        .flat_map(|rate| STANDARDS.map(|it| step(rate / it.frames_a_second())))
        .collect();
    let byte = |place: usize| steps.iter().map(|step| step[place]).collect();
    let tables: [(&str, Vec<u8>); 5] = [
        ("slots", songs.iter().map(slot).collect()),
        ("numbers", paces.keys().copied().collect()),
        ("step_low", byte(0)),
        ("step_high", byte(1)),
        ("step_whole", byte(2)),
    ];
    let mut source = String::new();
    for (name, bytes) in tables {
        _ = writeln!(source, "{name}:");
        source.extend(bytes.iter().map(|byte| format!(".byte {byte}\n")));
    }
    source
}
