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

#[rustfmt::skip]
pub const PLAYERS: &[Player] = &[
    Player { name: "c64", folder: "player-6502", features: &["c64"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "c64-planned", folder: "player-6502", features: &["c64-planned"], cpu: Cpu::Mos { map: "c64" } },
    Player { name: "mega65", folder: "player-6502", features: &["mega65"], cpu: Cpu::Mos { map: "mega65-packed" } },
    Player { name: "replay-6502", folder: "replay-6502", features: &[], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "mos-selftest", folder: "mos-selftest", features: &[], cpu: Cpu::Mos { map: "bare-6502" } },
    Player { name: "picosystem", folder: "picosystem", features: &[], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "picosystem", profile: "release" } },
    Player { name: "thumb-footprint", folder: "qemu", features: &[], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "footprint", profile: "small" } },
    Player { name: "thumb-replay", folder: "qemu", features: &[], cpu: Cpu::Thumb { target: "thumbv6m-none-eabi", binary: "replay", profile: "release" } },
];
