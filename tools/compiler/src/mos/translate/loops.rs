//! The head and the foot of a loop over a list.

use bytecell::program::Op;
use bytecell::program::link::{FIRST_LIST, SCANNING};

use super::Translator;
use crate::code::{Item, Label, Step};
use crate::mos::asm::Operand::{Absolute, Immediate, Indexed, ZeroPage};
use crate::mos::asm::{Alu, Other, When};
use crate::mos::symbols::{AHEAD, ANCHOR, NODE_HIGH, NODE_LOW, NODE_NEXT, Symbol};

/// What a loop saves on each cell by following its links itself, and what that costs.
const INLINE_CYCLES: u64 = 14;
const INLINE_BYTES: usize = 21;
/// The same for a loop that scans by itself while its list is evicted.
const SCAN_CYCLES: u64 = 30;
const SCAN_BYTES: usize = 32;
/// A list whose searches visit this many cells is likely to have been evicted.
const CROWD: u32 = 48;

/// A loop that follows the link in X at its head.
#[derive(Clone, Copy)]
pub struct ListLoop {
    head: Label,
    exit: Label,
    is_crowded: bool,
}

impl Translator {
    /// Begins a search without the jump to the foot of its loop, if the loop is whole.
    pub(super) fn enter_list(
        &mut self,
        open: Step,
        jump: Step,
        top: Label,
        items: &[Item],
    ) -> bool {
        let mut steps = items.iter().filter_map(Item::step);
        let foot = steps.find(|step| step.op == Op::NextListed);
        let Some(foot) = foot.filter(|foot| jump.op == Op::Jump && foot.target == Some(top)) else {
            return false;
        };
        self.restore_anchor();
        let (head, exit) = (self.asm.label(), self.asm.label());
        if self.known().x != Some(open.operands[0]) {
            self.asm.other(
                Other::LdxAbsolute,
                Absolute(NODE_NEXT.plus(open.operands[0])),
            );
        }
        self.asm.place(head);
        let first = items[1..].iter().find_map(Item::step).unwrap_or(foot);
        self.asm.share = first.share.max(open.share);
        let quick = self
            .is_worth(INLINE_CYCLES, INLINE_BYTES)
            .then(|| self.asm.label());
        if let Some(quick) = quick {
            self.asm.other(Other::CpxImmediate, Immediate(FIRST_LIST));
            self.asm.branch(When::CARRY_SET, quick);
        }
        self.call(Symbol::FollowLink);
        self.asm.branch(When::CARRY_CLEAR, exit);
        if let Some(quick) = quick {
            self.asm.branch(When::CARRY_SET, top);
            self.asm.place(quick);
            self.follow_link();
        }
        self.list_loop = Some(ListLoop {
            head,
            exit,
            is_crowded: foot.share > CROWD * open.share.max(1),
        });
        self.forget();
        true
    }

    /// The quick path of `bytecell_follow_link`.
    fn follow_link(&mut self) {
        for (table, register) in [
            (NODE_LOW, ANCHOR),
            (NODE_HIGH, ANCHOR.plus(1)),
            (NODE_NEXT, AHEAD),
        ] {
            self.asm.alu(Alu::Lda, Indexed(table));
            self.asm.alu(Alu::Sta, ZeroPage(register));
        }
    }

    pub(super) fn next_listed(&mut self, top: Label) {
        self.restore_anchor();
        self.asm.other(Other::LdxZeroPage, ZeroPage(AHEAD));
        match self.list_loop.take() {
            Some(it) if it.is_crowded && self.is_worth(SCAN_CYCLES, SCAN_BYTES) => {
                self.asm.branch(When::ZERO, it.exit);
                self.asm.other(Other::CpxImmediate, Immediate(SCANNING));
                self.asm.branch(When::NOT_ZERO, it.head);
                self.forget();
                self.branching(Step::new(Op::NextCell, &[]), top);
                self.asm.place(it.exit);
            }
            Some(ListLoop { head, exit, .. }) => {
                self.asm.branch(When::NOT_ZERO, head);
                self.asm.place(exit);
            }
            None => {
                self.call(Symbol::FollowLink);
                self.asm.branch(When::CARRY_SET, top);
            }
        }
        self.forget();
    }
}
