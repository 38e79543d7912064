//! The pipeline and the preview, as the playground page calls them.
//!
//! `cargo xtask playground` builds this for WebAssembly. Each of the page's workers has an instance,
//! which reads one game and then builds, pictures or plays it. A call is a `request` as JSON with
//! some files, and so is its answer. `web/src/protocol.ts` has the same types.

#[cfg(target_family = "wasm")]
mod exports;
mod fit;
mod play;
mod problem;
mod request;
mod workbench;

pub use workbench::{Files, Workbench};
