//! What the tests and the benchmark of finished programs share: the project's own [`games`], and
//! the [`records`] of other people's.

pub mod games;
pub mod gba;
pub mod mgba;
pub mod records;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use bytecell::Input;

/// The inputs that some letters stand for.
pub fn inputs(letters: &str) -> Vec<Input> {
    let input = |letter| Input::from_letter(letter).expect("it is an input's letter");
    letters.bytes().map(input).collect()
}

/// Does some work for each item, on every core, and gives the results in order.
pub fn on_all_cores<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let share = || -> Vec<_> {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices
            .map_while(|index| Some((index, work(items.get(index)?))))
            .collect()
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(share)).collect();
        threads
            .into_iter()
            .flat_map(|thread| thread.join().expect("the work does not panic"))
            .collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
