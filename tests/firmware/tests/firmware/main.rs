//! Bytecell in firmware: on mock hardware, under QEMU and in rp2040js.

mod c_api;
mod handheld;
mod hex;
mod manual;
mod mocks;
mod oled;
mod outside;
mod picosystem;
mod saves;
mod size;
mod traps;
mod updates;
