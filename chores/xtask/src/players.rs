//! The table of prebuilt images.

pub struct Player {
    /// Names its two files.
    pub name: &'static str,
    /// The crate's folder.
    pub folder: &'static str,
    /// The folder whose `images` holds the files.
    pub owner: &'static str,
    pub features: &'static [&'static str],
    pub cpu: Cpu,
}

pub enum Cpu {
    /// The 6502, with a map from `memory-maps`.
    Mos { map: &'static str },
    /// An ARM, whose crate picks its own map.
    Thumb {
        target: &'static str,
        binary: &'static str,
        profile: &'static str,
    },
}

impl Player {
    /// Whether `bytecell build` links it again for each game.
    pub fn is_relinked(&self) -> bool {
        self.folder == PLAYER
    }

    /// The engine that is measured alone is polished as that in the players is, and the editor for speed.
    pub fn is_polished(&self) -> bool {
        self.is_relinked() || [REPLAY, EDITOR].contains(&self.folder)
    }
}

const PLAYER: &str = "targets/6502/player";
const REPLAY: &str = "targets/replay/6502";
const EDITOR: &str = "targets/6502/editor";
const HEX: &str = "examples/hex/machines";
const ISLES: &str = "examples/isles/machines";
const WORM: &str = "examples/worm/machines";

#[rustfmt::skip]
pub const PLAYERS: &[Player] = &[
    Player { name: "c64", folder: PLAYER, owner: "tools/players", features: &["c64"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "mega65", folder: PLAYER, owner: "tools/players", features: &["mega65"], cpu: Cpu::Mos { map: "mega65-packed" } },
    Player { name: "c64-editor", folder: EDITOR, owner: "tools/players", features: &[], cpu: Cpu::Mos { map: "c64-editor" } },
    Player { name: "hex-6502", folder: HEX, owner: "examples/hex", features: &["bare"], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "hex-c64", folder: HEX, owner: "examples/hex", features: &["c64"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "hex-mega65", folder: HEX, owner: "examples/hex", features: &["mega65"], cpu: Cpu::Mos { map: "mega65" } },
    Player { name: "hex-picosystem", folder: HEX, owner: "examples/hex", features: &["picosystem"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "hex-picosystem", profile: "release" } },
    Player { name: "replay-6502", folder: REPLAY, owner: "tools/players", features: &[], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "mos-selftest", folder: "tests/probes/runtime", owner: "tests/probes", features: &[], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "picosystem", folder: "targets/arm/picosystem", owner: "tools/players", features: &[], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "picosystem", profile: "release" } },
    Player { name: "thumb-footprint", folder: "tests/probes/footprint", owner: "tests/probes", features: &[], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "footprint", profile: "small" } },
    Player { name: "thumb-footprint-fast", folder: "tests/probes/footprint", owner: "tests/probes", features: &["fast"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "footprint", profile: "release" } },
    Player { name: "gba", folder: "targets/arm/gba", owner: "tools/players", features: &[], cpu: Cpu::Thumb { target: "thumbv4t-none-eabi", binary: "gba", profile: "release" } },
    Player { name: "thumb-replay", folder: "targets/replay/thumb", owner: "tools/players", features: &["fast"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "replay", profile: "release" } },
    Player { name: "map-probe", folder: "tests/probes/map", owner: "tests/probes", features: &[], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "isles-c64", folder: ISLES, owner: "examples/isles", features: &["c64"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "isles-picosystem", folder: ISLES, owner: "examples/isles", features: &["picosystem"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "isles-picosystem", profile: "release" } },
    Player { name: "worm-c64", folder: WORM, owner: "examples/worm", features: &["c64"], cpu: Cpu::Mos { map: "c64-cubes" } },
    Player { name: "worm-mega65", folder: WORM, owner: "examples/worm", features: &["mega65"], cpu: Cpu::Mos { map: "mega65" } },
    Player { name: "worm-replay-6502", folder: WORM, owner: "examples/worm", features: &["replay-6502"], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "worm-picosystem", folder: WORM, owner: "examples/worm", features: &["picosystem"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "worm-picosystem", profile: "release" } },
    Player { name: "worm-minimal", folder: WORM, owner: "examples/worm", features: &["minimal"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "worm-minimal", profile: "small" } },
    Player { name: "worm-replay-thumb", folder: WORM, owner: "examples/worm", features: &["replay-thumb"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "worm-replay", profile: "release" } },
];
