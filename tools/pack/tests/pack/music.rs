//! PSID files that can be played, and those that cannot.

use crate::psid::psid;
use crate::{pusher, try_build_with};
use bytecell_pack::Commodore::{C64, Mega65};
use bytecell_pack::Release;

const SKIN: &str = "music.sid = 'tune.sid'";
/// Where the player begins in the file, and its `inc $d020` in that.
const PLAYER: usize = 0x7e;
const PLAY: usize = PLAYER + 0x24;

fn with(tune: &[u8], skin: &str) -> Result<Release, String> {
    try_build_with(C64, &pusher("", "", "P*o"), skin, &[("tune.sid", tune)])
}

fn edited(edits: &[(usize, &[u8])]) -> Vec<u8> {
    let mut tune = psid(0x10, None);
    for &(at, bytes) in edits {
        tune[at..][..bytes.len()].copy_from_slice(bytes);
    }
    tune
}

#[test]
fn room_is_made_wherever_a_tune_loads() {
    for page in [0x09, 0x10, 0x30, 0x50, 0x58, 0x80, 0xa0, 0xc0, 0xcc] {
        let mut tune = psid(page, None);
        tune.resize(tune.len() + 0x300, 0xaa);
        let parts = with(&tune, SKIN).unwrap().parts;
        let start = u32::from(page) << 8;
        assert!(parts.contains(&("music", start..start + (tune.len() - PLAYER) as u32)));
        let overlap = parts.windows(2).find(|it| it[0].1.end > it[1].1.start);
        assert_eq!(overlap, None, "page {page:x}");
    }
}

#[test]
fn memory_that_a_tune_uses_beyond_its_file_is_kept_for_it() {
    let parts = with(&edited(&[(PLAY, &[0xee, 0xff, 0x12])]), SKIN)
        .unwrap()
        .parts;
    assert!(parts.contains(&("music", 0x1000..0x1300)));
}

#[test]
fn what_cannot_work_is_refused_with_its_cause_and_its_cure() {
    let mut long = psid(0x10, None);
    long.resize(40_000, 0);
    let cases = [
        (edited(&[(0, b"RSID")]), "it is an RSID file"),
        (edited(&[(0, b"GTS5")]), "a GoatTracker song"),
        (edited(&[(5, &[3]), (0x7a, &[0x42])]), "several SIDs"),
        (
            edited(&[(PLAY, &[0x8d, 0x20, 0xd4])]),
            "several SIDs, and writes to $D420",
        ),
        (edited(&[(5, &[9])]), "unknown version"),
        (edited(&[(0x77, &[0x15])]), "Sidplayer data"),
        (edited(&[(0x0c, &[0, 0])]), "no play address"),
        (edited(&[(0x0e, &[0, 0])]), "1 to 256 tunes"),
        (edited(&[(0x7c, &[0xf0, 0xff])]), "past the end"),
        (
            psid(0x04, None),
            "it loads at $0400-$0460, and must lie within $0900-$CFFF",
        ),
        (psid(0xd0, None), "it loads at $D000"),
        (psid(0xe0, None), "it loads at $E000"),
        (
            edited(&[(PLAY, &[0x8d, 0x14, 0x03])]),
            "it uses the memory at $0314",
        ),
        (edited(&[(PLAY, &[0x4c, 0x31, 0xea])]), "it jumps to $EA31"),
        (edited(&[(PLAY, &[0x4c, 0x24, 0x10])]), "has not returned"),
        (edited(&[(PLAY, &[0x00])]), "crashes at $1024"),
        (edited(&[(PLAY, &[0xc6, 0x01, 0xea])]), "memory banks"),
        (psid(0x10, Some(100)), "times a second"),
        (
            edited(&[(PLAY, &[0x20, 0x61, 0x10])])
                .into_iter()
                .chain(BUSY)
                .collect(),
            "cycles of each frame",
        ),
        (long, "where this game has no room for it"),
        (Vec::new(), "not a PSID file"),
    ];
    /// Counts to 1,280.
    const BUSY: [u8; 9] = [0xa0, 0x05, 0xca, 0xd0, 0xfd, 0x88, 0xd0, 0xfa, 0x60];
    for (tune, cause) in cases {
        let error = with(&tune, SKIN).err().unwrap_or_else(|| panic!("{cause}"));
        let is_clear = ["tune.sid", cause, "export it again"]
            .iter()
            .all(|it| error.contains(it));
        assert!(is_clear, "{cause}: {error}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let tune = psid(0x10, None);
    for length in (0..tune.len() - 12).step_by(5) {
        assert!(with(&tune[..length], SKIN).is_err(), "{length}");
    }
}

#[test]
fn a_tunes_number_must_be_in_the_file() {
    let error = |skin| with(&psid(0x10, None), skin).unwrap_err();
    assert_eq!(
        error("[music]\nsid = 'tune.sid'\nlevels = 4"),
        "3: tune.sid has no tune 4; its last is 3"
    );
    assert_eq!(
        error("[music]\nlevels = 1"),
        "2: a tune's number needs a `sid` file"
    );
    assert!(
        with(
            &psid(0x10, None),
            "music = { sid = 'tune.sid', title = 0, levels = 0, ending = 0 }"
        )
        .is_ok()
    );
}

#[test]
fn a_store_through_a_pointer_is_warned_of() {
    // jsr aside; aside: lda #$d4; sta $41; sta ($40),y; rts
    let aside = [0xa9, 0xd4, 0x85, 0x41, 0x91, 0x40, 0x60];
    let mut tune = edited(&[(PLAY, &[0x20, 0x61, 0x10]), (PLAYER + 0x1f, &[0])]);
    tune.extend(aside);
    let warnings = with(&tune, SKIN).unwrap().warnings;
    assert!(
        warnings[0].contains("through a pointer at $1065"),
        "{warnings:?}"
    );
}

#[test]
fn the_mega65_plays_the_voices_instead() {
    let voices = "[music]\nframes = 8\nvoices = [{ notes = 'c4' }]\n";
    let build = |more: &str| {
        let files = [("tune.sid", &psid(0x10, None)[..])];
        try_build_with(
            Mega65,
            &pusher("", "", "P*o"),
            &format!("{voices}{more}"),
            &files,
        )
        .unwrap()
    };
    let (shared, own) = (
        build("sid = 'tune.sid'"),
        build("[c64.music]\nsid = 'tune.sid'"),
    );
    assert!(shared.program == build("").program && own.program == shared.program);
    assert!(shared.warnings[0].starts_with("tune.sid is left out") && own.warnings.is_empty());
}
