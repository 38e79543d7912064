//! Notices that a file was saved, however an editor goes about it.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

/// How long a saved file must keep still, and how often it is looked at.
pub const WATCH_INTERVAL: Duration = Duration::from_millis(100);

pub struct Watch<'a> {
    path: &'a Path,
    read: Option<(SystemTime, u64)>,
    seen: Option<(SystemTime, u64)>,
    looked: Instant,
}

impl<'a> Watch<'a> {
    pub fn new(path: &'a Path) -> Self {
        let (read, looked) = (stamp(path), Instant::now());
        Self {
            path,
            read,
            seen: read,
            looked,
        }
    }

    pub fn has_changed(&mut self) -> bool {
        if self.looked.elapsed() < WATCH_INTERVAL {
            return false;
        }
        self.looked = Instant::now();
        let is_still = std::mem::replace(&mut self.seen, stamp(self.path)) == self.seen;
        is_still && std::mem::replace(&mut self.read, self.seen) != self.seen
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
