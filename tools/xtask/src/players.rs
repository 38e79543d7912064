//! The table of prebuilt images. Each also has a constant in `targets/players/src/lib.rs`.

pub struct Player {
    /// Names the files in `targets/players/images`.
    pub name: &'static str,
    /// The crate's folder in `targets`.
    pub folder: &'static str,
    pub features: &'static [&'static str],
    pub cpu: Cpu,
}

pub enum Cpu {
    /// The 6502, with a map from `memory-maps`.
    Mos { map: &'static str },
    /// A Cortex-M, whose crate picks its own map.
    Thumb {
        target: &'static str,
        binary: &'static str,
        profile: &'static str,
    },
}

const ISLES: &str = "../examples/isles/machines";
const WORM: &str = "../examples/worm/machines";

#[rustfmt::skip]
pub const PLAYERS: &[Player] = &[
    Player { name: "c64", folder: "player-6502", features: &["c64"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "c64-planned", folder: "player-6502", features: &["c64-planned"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "mega65", folder: "player-6502", features: &["mega65"], cpu: Cpu::Mos { map: "mega65-packed" } },
    Player { name: "hex-6502", folder: "../examples/hex/machines", features: &["bare"], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "hex-c64", folder: "../examples/hex/machines", features: &["c64"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "hex-mega65", folder: "../examples/hex/machines", features: &["mega65"], cpu: Cpu::Mos { map: "mega65" } },
    Player { name: "hex-picosystem", folder: "../examples/hex/machines", features: &["picosystem"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "hex-picosystem", profile: "release" } },
    Player { name: "replay-6502", folder: "replay-6502", features: &[], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "mos-selftest", folder: "mos-selftest", features: &[], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "picosystem", folder: "picosystem", features: &[], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "picosystem", profile: "release" } },
    Player { name: "thumb-footprint", folder: "qemu", features: &[], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "footprint", profile: "small" } },
    Player { name: "thumb-replay", folder: "qemu", features: &[], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "replay", profile: "release" } },
    // Only `tests/worlds` uses these.
    Player { name: "map-probe", folder: "map-probe", features: &[], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "isles-c64", folder: ISLES, features: &["c64"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "isles-picosystem", folder: ISLES, features: &["picosystem"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "isles-picosystem", profile: "release" } },
    Player { name: "worm-c64", folder: WORM, features: &["c64"], cpu: Cpu::Mos { map: "c64-cubes" } },
    Player { name: "worm-mega65", folder: WORM, features: &["mega65"], cpu: Cpu::Mos { map: "mega65" } },
    Player { name: "worm-replay-6502", folder: WORM, features: &["replay-6502"], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "worm-picosystem", folder: WORM, features: &["picosystem"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "worm-picosystem", profile: "release" } },
    Player { name: "worm-minimal", folder: WORM, features: &["minimal"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "worm-minimal", profile: "small" } },
    Player { name: "worm-replay-thumb", folder: WORM, features: &["replay-thumb"], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "worm-replay", profile: "release" } },
];
