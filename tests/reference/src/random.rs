//! PuzzleScript's random numbers: the RC4 key stream of the seed.

pub(crate) struct Random {
    state: [u8; 256],
    i: u8,
    j: u8,
}

impl Random {
    pub fn new(seed: &str) -> Self {
        let mut state: [u8; 256] = std::array::from_fn(|i| i as u8);
        let mut j = 0u8;
        for (i, key) in (0..256).zip(seed.bytes().cycle()) {
            j = j.wrapping_add(state[i]).wrapping_add(key);
            state.swap(i, j.into());
        }
        Self { state, i: 0, j: 0 }
    }

    fn byte(&mut self) -> u8 {
        self.i = self.i.wrapping_add(1);
        let i = usize::from(self.i);
        self.j = self.j.wrapping_add(self.state[i]);
        let j = usize::from(self.j);
        self.state.swap(i, j);
        self.state[usize::from(self.state[i].wrapping_add(self.state[j]))]
    }

    /// An index below `choices`.
    pub fn draw(&mut self, choices: usize) -> usize {
        let fraction = (0..7).fold(0u128, |value, _| value << 8 | u128::from(self.byte()));
        ((fraction * choices as u128) >> 56) as usize
    }
}
