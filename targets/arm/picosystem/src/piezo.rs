//! The piezo, driven with pulses no longer than its maker's SDK allows.

use bytecell::handheld::Speaker;
use embedded_hal::pwm::SetDutyCycle;
use rp2040_hal::pwm::{FreeRunning, Pwm5, Slice};

const DIVIDER: u8 = 64;
/// The counter's 16 bits reach no lower.
const LOWEST_HERTZ: u16 = 40;
const LOUD_PULSE_MICROSECONDS: u32 = 100;
const QUIET_PULSE_MICROSECONDS: u32 = 20;

pub struct Piezo {
    slice: Slice<Pwm5, FreeRunning>,
    counts_a_second: u32,
    is_quiet: bool,
}

impl Piezo {
    pub fn new(mut slice: Slice<Pwm5, FreeRunning>, system_hz: u32) -> Self {
        slice.set_div_int(DIVIDER);
        slice.enable();
        Self {
            slice,
            counts_a_second: system_hz / u32::from(DIVIDER),
            is_quiet: false,
        }
    }
}

impl Speaker for Piezo {
    fn tone(&mut self, hertz: u16) {
        let mut pulse = 0;
        if hertz != 0 {
            let period = self.counts_a_second / u32::from(hertz.max(LOWEST_HERTZ));
            self.slice.set_top(period as u16);
            let longest = match self.is_quiet {
                true => QUIET_PULSE_MICROSECONDS,
                false => LOUD_PULSE_MICROSECONDS,
            };
            pulse = (period / 2).min(self.counts_a_second * longest / 1_000_000);
        }
        let Ok(()) = self.slice.channel_b.set_duty_cycle(pulse as u16);
    }

    fn set_quiet(&mut self, is_quiet: bool) -> bool {
        self.is_quiet = is_quiet;
        true
    }
}
