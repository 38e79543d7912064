@ The ROM's header, start-up and the interrupt's entry, which must be ARM code.

        .section .header, "ax"
        .arm
        .global _start
_start: b       1f
        .space  156                     @ the logo, which gbafix fills in
        .space  12                      @ the title, which the build fills in
        .ascii  "0000", "00"            @ no licensed game or maker
        .byte   0x96
        .space  13                      @ the version and the check byte are among these

1:      mov     r0, #0x12               @ interrupt mode
        msr     cpsr_c, r0
        ldr     sp, =__interrupt_stack
        mov     r0, #0x1f               @ system mode
        msr     cpsr_c, r0
        ldr     sp, =__stack

        ldr     r0, =0x04000204
        ldr     r1, =0x4317             @ 3 and 1 waits for the ROM, with prefetch; 8 for saves
        strh    r1, [r0]

        ldr     r0, =__iwram_start
        ldr     r1, =__iwram_end
        ldr     r2, =__iwram_load
2:      cmp     r0, r1
        ldrlo   r3, [r2], #4
        strlo   r3, [r0], #4
        blo     2b

        ldr     r0, =__bss_start
        ldr     r1, =__bss_end
        bl      3f
        ldr     r0, =__ewram_start
        ldr     r1, =__ewram_end
        bl      3f

        ldr     r0, =0x03007ffc         @ where the BIOS looks for a handler
        ldr     r1, =interrupt_entry
        str     r1, [r0]
        ldr     r0, =main
        bx      r0

3:      mov     r2, #0                  @ clears from r0 up to r1
4:      cmp     r0, r1
        strlo   r2, [r0], #4
        blo     4b
        bx      lr

@ The BIOS has saved the registers that a call may change.
interrupt_entry:
        ldr     r0, =on_interrupt
        bx      r0
        .pool

        .balign 4
        .ascii  "SRAM_V113"             @ emulators and flash cartridges look for this
        .balign 4, 0
        .thumb
