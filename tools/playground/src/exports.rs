//! The module's functions. Bytes pass in buffers that it owns, so it follows no pointer.
#![allow(unsafe_code)]

use std::cell::RefCell;

use crate::workbench::{Files, Workbench};

thread_local! {
    static WORKBENCH: RefCell<Workbench> = RefCell::default();
    static GIVEN: RefCell<Files> = RefCell::default();
    static ANSWER: RefCell<Files> = RefCell::default();
}

/// Adds a buffer to the next call, for the page to fill.
// SAFETY: here and below, nothing else in the module has the name.
#[unsafe(no_mangle)]
extern "C" fn bytecell_give(length: usize) -> *mut u8 {
    GIVEN.with_borrow_mut(|given| given.push_mut(vec![0; length]).as_mut_ptr())
}

/// Answers the buffers that were given, and says how many the answer has.
#[unsafe(no_mangle)]
extern "C" fn bytecell_call() -> usize {
    ANSWER.set(WORKBENCH.with_borrow_mut(|workbench| workbench.call(GIVEN.take())));
    ANSWER.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_start_of(index: usize) -> *const u8 {
    ANSWER.with_borrow(|answer| answer[index].as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_length_of(index: usize) -> usize {
    ANSWER.with_borrow(|answer| answer[index].len())
}
