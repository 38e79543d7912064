; One jump for each routine of the rule program. Installing a game sets their targets.
routine bytecell_routines
.irp name, rules, move, late, won, reindex, stop
    .globl bytecell_\name\()_routine
bytecell_\name\()_routine:
    jmp abort
.endr
; Only installed code calls these, so the linker needs a reason to keep them.
.irp name, enlist, enlist_anchor, delist, delist_anchor, relist, empty_list, follow_link
    .short bytecell_\name
.endr
.irp name, touch, touch_both
    .short bytecell_\name
.endr
.irp name, begin_matches, push, if_sole, next_pushed, seal, seal_by_rows, fetch, next_combination
    .short bytecell_\name
.endr
end_routine bytecell_routines
