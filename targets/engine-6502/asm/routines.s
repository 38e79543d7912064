; One jump for each routine of the rule program. Installing a game sets their targets.
routine bytecell_routines
.irp name, rules, move, late, won, reindex, stop
    .globl bytecell_\name\()_routine
bytecell_\name\()_routine:
    jmp abort
.endr
end_routine bytecell_routines
