//! Where a stage keeps its data.

use core::ops::DerefMut;

/// A kind of buffer: a `Vec` on the host, and a part of a static on the C64.
pub trait Room {
    /// A buffer of some items. Its length never changes.
    type Of<T: 'static>: DerefMut<Target = [T]>;
}
