//! PSID files, which hold tunes together with the 6502 code that plays them.

const MAGIC: &[u8] = b"PSID";
/// The header of version 1, and of all later ones.
const HEADER_BYTES: [usize; 2] = [0x76, 0x7c];

// Where the header's words lie.
const VERSION: usize = 0x04;
const DATA: usize = 0x06;
const LOAD: usize = 0x08;
const INIT: usize = 0x0a;
const PLAY: usize = 0x0c;
const SONGS: usize = 0x0e;
const FIRST_SONG: usize = 0x10;
const SPEED: usize = 0x12;
const FLAGS: usize = 0x76;
const MORE_SIDS: usize = 0x7a;

// In the flags.
const HAS_NO_PLAYER: u16 = 0x01;
const CLOCK: u16 = 0x0c;
const NTSC: u16 = 0x08;

/// What the file says. Nothing of its code has been checked.
#[derive(Clone, Debug)]
pub struct Psid {
    /// Where the bytes belong. They end within 64 KB.
    pub load: u16,
    /// The player and its tunes.
    pub bytes: Vec<u8>,
    /// The routine that starts the song whose number, from 0, is in A.
    pub init: u16,
    /// The routine that plays on.
    pub play: u16,
    /// It was made for an NTSC machine.
    pub is_ntsc: bool,
    pub(crate) songs: u16,
    pub(crate) first_song: u8,
    speed: u32,
}

/// A skin's choice of a file's songs.
#[derive(Clone, Debug)]
pub struct SidMusic {
    /// The file's name.
    pub name: String,
    /// Its contents.
    pub psid: Psid,
    /// For the title, the levels and the ending, counting from 0; `None` is silence.
    pub songs: [Option<u8>; 3],
}

impl Psid {
    /// How to make a file that works.
    pub const ADVICE: &str = "export it again as a PSID file for one SID, with its player at $1000 (in GoatTracker, F9 and then SID)";

    pub(crate) fn read(file: &[u8]) -> Result<Self, String> {
        Self::parse(file).map_err(|cause| format!("{cause}; {}", Self::ADVICE))
    }

    fn parse(file: &[u8]) -> Result<Self, &'static str> {
        const CUT: &str = "it is cut short";
        match file.get(..4) {
            Some(MAGIC) => {}
            Some(b"RSID") => return Err("it is an RSID file, which takes over the whole machine"),
            Some([b'G', b'T', b'S', _]) => return Err("it is a GoatTracker song, with no player"),
            _ => return Err("it is not a PSID file"),
        }
        let word = |at: usize| match file.get(at..at + 2) {
            Some(&[high, low]) => Ok(u16::from_be_bytes([high, low])),
            _ => Err(CUT),
        };
        let version = word(VERSION)?;
        // 0x4e is the version of files for four SIDs and more.
        if version == 0x4e || version >= 3 && word(MORE_SIDS)? != 0 {
            return Err("it needs several SIDs");
        }
        let start = usize::from(word(DATA)?);
        if !(1..=4).contains(&version) || start < HEADER_BYTES[usize::from(version > 1)] {
            return Err("its header is damaged, or of an unknown version");
        }
        let flags = if version > 1 { word(FLAGS)? } else { 0 };
        if flags & HAS_NO_PLAYER != 0 {
            return Err("it holds Sidplayer data, with no player");
        }
        let data = file.get(start..).ok_or(CUT)?;
        let (load, bytes) = match (word(LOAD)?, data) {
            (0, [low, high, rest @ ..]) => (u16::from_le_bytes([*low, *high]), rest),
            (0, _) => return Err(CUT),
            whole => whole,
        };
        let (songs, play) = (word(SONGS)?, word(PLAY)?);
        if bytes.is_empty() {
            return Err(CUT);
        } else if usize::from(load) + bytes.len() > 0x1_0000 {
            return Err("it runs past the end of the C64's memory");
        } else if play == 0 {
            return Err("it has no play address, and would install an interrupt of its own");
        } else if !(1..=256).contains(&songs) {
            return Err("it does not have 1 to 256 tunes");
        }
        let first_song = word(FIRST_SONG)?.checked_sub(1).filter(|&it| it < songs);
        Ok(Self {
            load,
            bytes: bytes.to_vec(),
            init: Some(word(INIT)?).filter(|&it| it != 0).unwrap_or(load),
            play,
            is_ntsc: flags & CLOCK == NTSC,
            songs,
            first_song: first_song.unwrap_or(0) as u8,
            speed: u32::from(word(SPEED)?) << 16 | u32::from(word(SPEED + 2)?),
        })
    }

    /// Whether a song is paced by the CIA's timer, and not by the frame.
    pub fn uses_timer(&self, song: u8) -> bool {
        self.speed >> song.min(31) & 1 != 0
    }
}
