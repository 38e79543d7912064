//! Makes subroutines of the instructions that repeat.
//!
//! A call and a return keep every register and flag, so any run with no way in but its
//! start can move. A run may end in branches that all go to one place on one condition:
//! the subroutine then returns at each, and the last branch stays with the caller.

use std::collections::{BinaryHeap, HashMap};

use super::asm::{Assembler, Piece, When};
use super::thrift::Thrift;
use crate::code::Label;

const CALL_BYTES: usize = 3;
const CALL_CYCLES: u64 = 12;
const MAX_PIECES: usize = 20;
/// Each round can nest calls one deeper, which takes two bytes of the stack.
const ROUNDS: usize = 3;
/// Stands for the target of a run's branches.
const EXIT: Label = Label(usize::MAX);

/// Instructions that are the same in several places.
struct Run {
    pieces: usize,
    bytes: usize,
    starts: Vec<usize>,
}

pub fn outline(code: &mut Assembler, thrift: Thrift) {
    for _ in 0..ROUNDS {
        round(code, thrift);
    }
}

fn round(code: &mut Assembler, thrift: Thrift) {
    let pieces = std::mem::take(&mut code.pieces);
    let mut runs = repeated_runs(&pieces);
    let mut is_taken = vec![false; pieces.len()];
    let mut calls = vec![None; pieces.len()];
    let mut subroutines = Vec::new();
    let mut queue: BinaryHeap<_> = (0..runs.len())
        .map(|number| (runs[number].bytes * runs[number].starts.len(), number))
        .collect();
    while let Some((hoped, number)) = queue.pop() {
        let run = &mut runs[number];
        let (mut saved, mut free_from) = (0, 0);
        run.starts.retain(|&start| {
            let cost = CALL_BYTES + thrift.bytes_for(CALL_CYCLES, pieces[start].1);
            let span = start..start + run.pieces;
            let is_kept =
                run.bytes > cost && start >= free_from && !is_taken[span.clone()].contains(&true);
            if is_kept {
                (saved, free_from) = (saved + run.bytes - cost, span.end);
            }
            is_kept
        });
        let gain = saved.saturating_sub(run.bytes + 1);
        if gain == 0 {
            continue;
        } else if gain < hoped {
            queue.push((gain, number));
            continue;
        }
        let label = code.label();
        for &start in &run.starts {
            is_taken[start..][..run.pieces].fill(true);
            calls[start] = Some(label);
        }
        let share =
            (run.starts.iter()).fold(0u32, |sum, &start| sum.saturating_add(pieces[start].1));
        subroutines.push((label, &pieces[run.starts[0]..][..run.pieces], share));
    }
    for (at, &(piece, share)) in pieces.iter().enumerate() {
        match calls[at] {
            Some(label) => code.pieces.push((Piece::call(label), share)),
            None if !is_taken[at] => code.pieces.push((piece, share)),
            None => {}
        }
    }
    code.push(Piece::Line(None));
    for (label, body, share) in subroutines {
        code.share = share;
        define(code, label, body);
    }
}

fn define(code: &mut Assembler, label: Label, body: &[(Piece, u32)]) {
    let end = code.label();
    code.place(label);
    for &(piece, _) in body {
        code.push(match piece {
            Piece::Branch(when, _) => Piece::Branch(when, end),
            _ => piece,
        });
    }
    if body
        .iter()
        .any(|(piece, _)| matches!(piece, Piece::Branch(..)))
    {
        code.place(end);
    }
    code.push(Piece::RETURN);
}

/// Grows the runs one piece at a time, and follows only those that still repeat.
fn repeated_runs(pieces: &[(Piece, u32)]) -> Vec<Run> {
    /// A place where a run begins, and the branch that the run has had.
    type Start = (usize, Option<(When, Label)>);
    let mut runs = Vec::new();
    let all: Vec<Start> = (0..pieces.len()).map(|start| (start, None)).collect();
    let mut open = vec![(all, 0, 0)];
    while let Some((starts, length, bytes)) = open.pop() {
        let is_whole = |&&(start, exit): &&Start| {
            let next = pieces.get(start + length).map(|&(piece, _)| piece);
            exit.is_none_or(|(when, to)| next == Some(Piece::Branch(when, to)))
        };
        if bytes > CALL_BYTES {
            runs.push(Run {
                pieces: length,
                bytes,
                starts: starts
                    .iter()
                    .filter(is_whole)
                    .map(|&(start, _)| start)
                    .collect(),
            });
        }
        let (mut numbers, mut longer) = (HashMap::new(), Vec::<(Vec<Start>, _, _)>::new());
        for &(start, exit) in starts.iter().filter(|_| length < MAX_PIECES) {
            let (key, exit) = match pieces.get(start + length).map(|&(piece, _)| piece) {
                Some(piece @ Piece::Plain(..)) if !piece.leaves() => (piece, exit),
                Some(Piece::Branch(when, to))
                    if length != 0 && exit.is_none_or(|it| it == (when, to)) =>
                {
                    (Piece::Branch(when, EXIT), Some((when, to)))
                }
                _ => continue,
            };
            let number = *numbers.entry(key).or_insert_with(|| {
                longer.push((Vec::new(), length + 1, bytes + key.size()));
                longer.len() - 1
            });
            longer[number].0.push((start, exit));
        }
        open.extend(longer.into_iter().filter(|(starts, ..)| starts.len() > 1));
    }
    runs
}
