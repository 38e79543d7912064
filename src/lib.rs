//! An engine for grid puzzle games on very small machines.
#![no_std]
