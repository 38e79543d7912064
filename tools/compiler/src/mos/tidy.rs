//! Takes the detours out of the jumps and branches of translated code.

use std::collections::HashMap;

use super::asm::{Argument, Assembler, Other, Piece};
use crate::code::Label;

/// No chain of jumps is longer, unless it is a loop.
const MAX_HOPS: usize = 8;
/// A branch reaches at least this far either way.
const REACH: usize = 124;

/// `entries` are the labels that are reached from outside.
pub fn tidy(code: &mut Assembler, entries: &[Label]) {
    for _ in 0..2 {
        follow_jumps(code);
        drop_unreached(code, entries);
        shorten(code);
    }
    drop_unreached(code, entries);
}

/// Where each label would be if every branch reached.
fn label_offsets(code: &Assembler) -> Vec<usize> {
    let (mut offsets, mut size) = (vec![0; code.labels], 0);
    for &(piece, _) in &code.pieces {
        if let Piece::Label(label) = piece {
            offsets[label.0] = size;
        }
        size += piece.size();
    }
    offsets
}

fn follow_jumps(code: &mut Assembler) {
    let (mut first_at, mut following) = (vec![None; code.labels], None);
    for &(piece, _) in code.pieces.iter().rev() {
        match piece {
            Piece::Label(label) => first_at[label.0] = following,
            Piece::Line(_) => {}
            _ => following = Some(piece),
        }
    }
    let (offsets, mut end) = (label_offsets(code), 0);
    for (piece, _) in &mut code.pieces {
        end += piece.size();
        // Other branches have yet to grow, so this leaves them room.
        if let Piece::Branch(_, to) = piece
            && let Some(next) = first_at[to.0].and_then(Piece::jump_target)
            && offsets[next.0].abs_diff(end) < REACH - 24
        {
            *to = next;
        }
        for _ in 0..MAX_HOPS {
            match piece.jump_target().and_then(|to| first_at[to.0]) {
                Some(next) if next.leaves() => *piece = next,
                _ => break,
            }
        }
    }
}

fn drop_unreached(code: &mut Assembler, entries: &[Label]) {
    let mut is_used = vec![false; code.labels];
    let targets = code.pieces.iter().filter_map(|(piece, _)| piece.target());
    for label in targets.chain(entries.iter().copied()) {
        is_used[label.0] = true;
    }
    let mut is_reached = false;
    code.pieces.retain(|&(piece, _)| match piece {
        Piece::Label(label) => {
            is_reached |= is_used[label.0];
            is_used[label.0]
        }
        Piece::Line(_) => true,
        _ => {
            let was_reached = is_reached;
            is_reached &= !piece.leaves();
            was_reached
        }
    });
}

/// Drops jumps to the next instruction, turns branches over jumps round, and makes tail calls.
pub fn shorten(code: &mut Assembler) {
    let pieces = std::mem::take(&mut code.pieces);
    let comes_next = |label, from: usize| {
        let mut marks = pieces[from..]
            .iter()
            .take_while(|(piece, _)| piece.size() == 0);
        marks.any(|&(piece, _)| piece == Piece::Label(label))
    };
    let mut at = 0;
    while let Some(&(mut piece, share)) = pieces.get(at) {
        at += 1;
        let next = pieces.get(at).map(|&(next, _)| next);
        match (piece, next.and_then(Piece::jump_target)) {
            (Piece::Branch(when, over), Some(to)) if comes_next(over, at + 1) => {
                piece = Piece::Branch(when.not(), to);
                at += 1;
            }
            (Piece::Branch(_, to), _) if comes_next(to, at) => continue,
            _ if piece.jump_target().is_some_and(|to| comes_next(to, at)) => continue,
            (Piece::Plain(opcode, callee @ (Argument::Label(_) | Argument::Word(_))), _)
                if opcode == Other::Jsr as u8 && next == Some(Piece::RETURN) =>
            {
                piece = Piece::Plain(Other::Jmp as u8, callee);
                at += 1;
            }
            _ => {}
        }
        code.pieces.push((piece, share));
    }
}

/// Has each branch that cannot reach go by a jump to its target, sharing one nearby if it can.
pub fn share_jumps(code: &mut Assembler) {
    let (offsets, mut size) = (label_offsets(code), code.size());
    // Backwards, with distances from the end.
    let (mut jumps, mut grown) = (HashMap::<Label, (Label, usize)>::new(), 0);
    for (piece, share) in std::mem::take(&mut code.pieces).into_iter().rev() {
        code.share = share;
        let (far, over) = match piece {
            Piece::Branch(when, to) if offsets[to.0].abs_diff(size) > REACH + 4 => {
                (Some(to), Some(when))
            }
            _ => (piece.jump_target(), None),
        };
        size -= piece.size();
        let nearby = far
            .and_then(|to| jumps.get(&to))
            .filter(|(_, at)| grown - at < REACH - 24);
        match (far, over, nearby) {
            (_, Some(when), Some(&(jump, _))) => code.branch(when, jump),
            (Some(to), ..) => {
                let (jump, after) = (code.label(), code.label());
                code.place(after);
                code.push(Piece::jump(to));
                code.place(jump);
                grown += 3;
                jumps.insert(to, (jump, grown));
                match over {
                    Some(when) => code.branch(when.not(), after),
                    None => continue,
                }
            }
            _ => code.push(piece),
        }
        grown += piece.size();
    }
    code.pieces.reverse();
}
