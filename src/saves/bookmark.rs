//! What lets a save outlive an update: the codes of its levels, and the shape of its cells.

use crate::shell::{Code, Progress};

/// The start of a body in version 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Bookmark {
    /// The code of the level to go on with; zeros in a game without codes.
    pub level: Code,
    /// That of the furthest level reached.
    pub reached: Code,
    /// What a checkpoint's bytes mean.
    pub shape: [u8; 4],
}

impl Bookmark {
    /// Marks some progress in a game with these codes.
    #[inline(never)]
    pub fn new(progress: Progress, codes: &[Code], shape: [u8; 4]) -> Self {
        let code = |level: u16| codes.get(usize::from(level)).copied().unwrap_or_default();
        Self {
            level: code(progress.level),
            reached: code(progress.reached),
            shape,
        }
    }

    /// Where the `saved` progress is in a game that now has these codes.
    #[inline(never)]
    pub fn find(&self, saved: Progress, codes: &[Code]) -> Progress {
        let level = find(&self.level, saved.level, codes);
        let reached = find(&self.reached, saved.reached, codes).max(level);
        Progress { level, reached }
    }
}

/// A level that has been edited or removed is known only by its number.
#[inline(never)]
fn find(code: &Code, number: u16, codes: &[Code]) -> u16 {
    let Some(last) = codes.len().checked_sub(1) else {
        return number;
    };
    let found = codes.iter().position(|other| other.iter().eq(code));
    found.unwrap_or(last.min(number.into())) as u16
}
