//! Where each thread gets its own copy of the game.

use bytecell::{Game, Lent, Rules, Storage};

pub trait Games: Sync {
    type Storage<'m>: Storage;
    type Rules: Rules;

    /// A new game, which may live in `memory`.
    fn make<'m>(&self, memory: &'m mut Vec<u8>) -> Game<Self::Storage<'m>, Self::Rules>;
}

/// From a function that makes rules.
pub struct Lending<F>(pub F);

impl<R: Rules, F: Fn() -> R + Sync> Games for Lending<F> {
    type Storage<'m> = Lent<'m>;
    type Rules = R;

    fn make<'m>(&self, memory: &'m mut Vec<u8>) -> Game<Lent<'m>, R> {
        let rules = self.0();
        memory.resize(rules.layout().bytes() as usize, 0);
        Game::new(rules, memory).expect("the memory is what the layout asks for")
    }
}

/// From a function that makes whole games.
pub struct Owning<F>(pub F);

impl<S: Storage, R: Rules, F: Fn() -> Game<S, R> + Sync> Games for Owning<F> {
    type Storage<'m> = S;
    type Rules = R;

    fn make(&self, _: &mut Vec<u8>) -> Game<S, R> {
        self.0()
    }
}
