//! The programs that `bytecell build` writes, played on an emulated C64.

mod cases;
mod figures;
mod gba;
mod published;
mod room;
mod tiles;
