//! Spares the flash a game that sets a checkpoint on every tick.

/// The milliseconds that earn one checkpoint.
const PRICE: u32 = 10_000;
/// How many can be saved in a row after a rest.
const BURST: u32 = 16;

#[derive(Debug)]
pub struct Ration {
    /// Milliseconds; `None` until the shell has told the time.
    credit: Option<u32>,
    is_waiting: bool,
}

impl Ration {
    pub const fn new() -> Self {
        Self {
            credit: None,
            is_waiting: false,
        }
    }

    /// Whether a save may be written now. One without a checkpoint always may.
    pub fn allows(&mut self, has_checkpoint: bool) -> bool {
        self.is_waiting = has_checkpoint && self.credit.is_some_and(|credit| credit < PRICE);
        !self.is_waiting
    }

    pub fn spend(&mut self) {
        self.credit = self.credit.map(|credit| credit.saturating_sub(PRICE));
    }

    /// Lets time pass, and says whether a save that was put off may now be written.
    pub fn is_due(&mut self, elapsed: u16) -> bool {
        let credit = self.credit.map_or(u32::MAX, |it| it + u32::from(elapsed));
        self.credit = Some(credit.min(BURST * PRICE));
        self.is_waiting && credit >= PRICE
    }
}
