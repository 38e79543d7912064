//! Saves that can fail.

use crate::shell::Saves;
use core::convert::Infallible;

/// [`Saves`] that can fail. The shell takes no errors, so they wait here.
pub trait Keeper: Saves {
    /// What can go wrong.
    type Error;

    /// The first failure since this was last called.
    fn take_error(&mut self) -> Option<Self::Error>;
}

/// Keeps nothing.
impl Keeper for () {
    type Error = Infallible;

    fn take_error(&mut self) -> Option<Infallible> {
        None
    }
}

impl<K: Keeper> Keeper for Option<K> {
    type Error = K::Error;

    fn take_error(&mut self) -> Option<K::Error> {
        self.as_mut()?.take_error()
    }
}
