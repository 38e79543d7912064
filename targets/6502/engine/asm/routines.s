; One jump for each routine of the rule program. Installing a game sets their targets.
routine bytecell_routines
.irp name, rules, move, late, won, reindex
    .globl bytecell_\name\()_routine
bytecell_\name\()_routine:
    jmp abort
.endr
end_routine bytecell_routines

; Only installed code calls these, so the linker needs a reason to keep them. Nothing refers
; to this section, which a game's own link may drop.
.section .text.bytecell_services,"axR",@progbits
.irp name, enlist, enlist_anchor, delist, delist_anchor, relist, empty_list, follow_link
    .short bytecell_\name
.endr
.irp name, touch, touch_anchor, touch_both
    .short bytecell_\name
.endr
.irp name, push, next_pushed, seal, seal_by_rows, fetch, next_combination
    .short bytecell_\name
.endr
