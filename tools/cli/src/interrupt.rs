//! Tidies up when a signal such as Ctrl-C ends the program.

use std::sync::{Mutex, MutexGuard, PoisonError};

type Tasks = Vec<Box<dyn FnOnce() + Send>>;

static TASKS: Mutex<Tasks> = Mutex::new(Vec::new());

fn tasks() -> MutexGuard<'static, Tasks> {
    #[cfg(unix)]
    {
        static WATCH: std::sync::Once = std::sync::Once::new();
        WATCH.call_once(watch);
    }
    TASKS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])
    else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let mut tasks = tasks();
            tasks.drain(..).rev().for_each(|task| task());
            // Dying of the signal tells a shell to stop its script too.
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Does something short that no signal cuts in two.
pub fn whole<T>(work: impl FnOnce() -> T) -> T {
    let _held = tasks();
    work()
}

/// Does a task when it is dropped, or when a signal comes first. Cleanups must
/// be dropped in the reverse of the order in which they were made.
pub struct Cleanup(());

impl Cleanup {
    pub fn new(task: impl FnOnce() + Send + 'static) -> Self {
        tasks().push(Box::new(task));
        Self(())
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut tasks = tasks();
        if let Some(task) = tasks.pop() {
            task();
        }
    }
}
