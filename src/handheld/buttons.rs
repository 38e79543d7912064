//! Buttons read in an interrupt, so that none is missed during a long turn.

use crate::shell::{Key, Stroke};
use core::cell::RefCell;
use critical_section::Mutex;
use embedded_hal::digital::InputPin;
use heapless::Deque;

/// A button counts as changed once it has stayed so for this many milliseconds.
const DEBOUNCE: u8 = 5;

/// What an interrupt tells the main loop: strokes, and the passing of time.
#[derive(Debug)]
pub struct Inputs(Mutex<RefCell<Pending>>);

#[derive(Debug)]
struct Pending {
    strokes: Deque<Stroke, 32>,
    /// `None` until something tells the time.
    milliseconds: Option<u16>,
}

impl Inputs {
    /// An empty queue, for a `static`.
    pub const fn new() -> Self {
        Self(Mutex::new(RefCell::new(Pending {
            strokes: Deque::new(),
            milliseconds: None,
        })))
    }

    /// Queues a stroke, and says whether there was room. [`Buttons`] calls this.
    pub fn push(&self, stroke: Stroke) -> bool {
        self.with(|pending| pending.strokes.push_back(stroke).is_ok())
    }

    /// Notes that time has passed. [`Buttons`] calls this. Until something does, each frame counts
    /// as the 16 ms that it waits.
    pub fn pass(&self, milliseconds: u8) {
        self.with(|pending| {
            let total = pending.milliseconds.get_or_insert(0);
            *total = total.saturating_add(milliseconds.into());
        });
    }

    pub(super) fn pop(&self) -> Option<Stroke> {
        self.with(|pending| pending.strokes.pop_front())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.with(|pending| pending.strokes.is_empty())
    }

    pub(super) fn take_elapsed(&self) -> Option<u16> {
        self.with(|pending| pending.milliseconds.as_mut().map(core::mem::take))
    }

    fn with<T: Default>(&self, use_it: impl FnOnce(&mut Pending) -> T) -> T {
        critical_section::with(|section| {
            // No use nests in another, so the borrow never fails.
            let pending = self.0.borrow(section).try_borrow_mut();
            pending
                .map(|mut pending| use_it(&mut pending))
                .unwrap_or_default()
        })
    }
}

impl Default for Inputs {
    fn default() -> Self {
        Self::new()
    }
}

/// Debounces buttons that pull their pins low. The shell repeats one that is held.
#[derive(Debug)]
pub struct Buttons<P, const N: usize>([Button<P>; N]);

#[derive(Debug)]
struct Button<P> {
    pin: P,
    key: Key,
    is_down: bool,
    /// For how many milliseconds the pin has disagreed with `is_down`.
    doubt: u8,
}

impl<P: InputPin, const N: usize> Buttons<P, N> {
    /// Each pin with the key that it stands for.
    pub fn new(pins: [(P, Key); N]) -> Self {
        Self(pins.map(|(pin, key)| Button {
            pin,
            key,
            is_down: false,
            doubt: 0,
        }))
    }

    /// Reads the pins. Call it every few milliseconds, saying how many.
    pub fn sample(&mut self, milliseconds: u8, inputs: &Inputs) -> Result<(), P::Error> {
        inputs.pass(milliseconds);
        for button in &mut self.0 {
            let is_down = button.pin.is_low()?;
            let disagrees = is_down != button.is_down;
            button.doubt = if disagrees {
                button.doubt.saturating_add(milliseconds)
            } else {
                0
            };
            // A full queue puts the stroke off, so that no key is left held.
            if button.doubt >= DEBOUNCE
                && inputs.push(Stroke {
                    key: button.key,
                    is_down,
                })
            {
                (button.is_down, button.doubt) = (is_down, 0);
            }
        }
        Ok(())
    }
}
