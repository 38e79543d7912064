//! The head and the foot of a loop over a list.

use bytecell::program::Op;
use bytecell::program::link::FIRST_LIST;

use super::Translator;
use crate::code::{Item, Label, Step};
use crate::mos::asm::Operand::{Indexed, ZeroPage};
use crate::mos::asm::{Alu, Long, Short, When};

impl Translator<'_> {
    /// Has the loops over lists among these items spend bytes to save cycles.
    pub fn hurry(&mut self, items: &[Item]) {
        for item in items {
            if let Item::Step(step) = item
                && let (Op::NextListed, Some(top)) = (step.op, step.target)
            {
                self.inline_feet.insert(top, self.asm.label());
            }
        }
    }

    /// Begins a search without the jump to the foot of its loop, if the loop is whole.
    pub(super) fn enter_list(
        &mut self,
        open: Step,
        jump: Step,
        top: Label,
        items: &[Item],
    ) -> bool {
        let is_foot = |item: &Item| matches!(item, Item::Step(step) if step.op == Op::NextListed);
        let foot = items.iter().find(|item| is_foot(item));
        if jump.op != Op::Jump
            || !matches!(foot, Some(Item::Step(step)) if step.target == Some(top))
        {
            return false;
        }
        self.restore_anchor();
        let exit = self.exit_of(top);
        self.asm.long(
            Long::Ldx,
            self.player.node_next + u16::from(open.operands[0]),
        );
        if let Some(&foot) = self.inline_feet.get(&top) {
            self.asm.transfer(Long::Jmp, foot);
        } else {
            self.asm.long(Long::Jsr, self.player.services.follow_link);
            self.asm.branch(When::CARRY_CLEAR, exit);
        }
        self.forget();
        true
    }

    fn exit_of(&mut self, top: Label) -> Label {
        *self.exits.entry(top).or_insert_with(|| self.asm.label())
    }

    /// The quick path of `bytecell_follow_link`.
    fn follow_link(&mut self, top: Label) {
        let player = self.player;
        self.asm.short(Short::CpxImmediate, FIRST_LIST);
        self.asm.unless(When::CARRY_CLEAR, |asm| {
            for (table, register) in [
                (player.node_low, player.anchor()),
                (player.node_high, player.anchor() + 1),
                (player.node_next, player.ahead()),
            ] {
                asm.alu(Alu::Lda, Indexed(table));
                asm.alu(Alu::Sta, ZeroPage(register));
            }
            asm.transfer(Long::Jmp, top);
        });
    }

    pub(super) fn next_listed(&mut self, top: Label) {
        self.restore_anchor();
        let exit = self.exit_of(top);
        self.asm.short(Short::LdxZeroPage, self.player.ahead());
        let foot = self.inline_feet.get(&top).copied();
        foot.into_iter().for_each(|foot| self.asm.place(foot));
        self.asm.branch(When::ZERO, exit);
        if foot.is_some() {
            self.follow_link(top);
        }
        self.asm.long(Long::Jsr, self.player.services.follow_link);
        self.asm.branch(When::CARRY_SET, top);
        self.asm.place(exit);
        self.forget();
    }
}
