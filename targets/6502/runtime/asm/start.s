; Start-up. The .init sections run in the order of their names, each falling
; into the next, so a machine adds its own steps as .init.10 (before memory is
; touched) or .init.70 (just before main).

.section .init.00,"ax",@progbits
.globl _start
_start:
        cld

.section .init.50,"ax",@progbits
; The code generator asks for these steps by name.
.globl __do_init_stack, __do_copy_data, __do_copy_zp_data, __do_zero_zp_bss, __do_zero_bss
__do_init_stack:
        lda #mos16lo(__stack)
        sta __rc0
        lda #mos16hi(__stack)
        sta __rc1

__do_copy_data:                         ; .data is loaded where it runs
__do_copy_zp_data:
        ldx #mos16lo(__zp_data_size)
        beq __do_zero_zp_bss
1:      lda __zp_data_load-1,x
        sta mos8(__zp_data_start-1),x
        dex
        bne 1b

__do_zero_zp_bss:
        lda #0
        ldx #mos16lo(__zp_bss_size)
        beq __do_zero_bss
1:      sta mos8(__zp_bss_start-1),x
        dex
        bne 1b

__do_zero_bss:
        ldx #mos16lo(__bss_start)
        stx __rc2
        ldx #mos16hi(__bss_start)
        stx __rc3
        ldx #mos16hi(__bss_size)
        stx __rc4
        ldx #mos16lo(__bss_size)
        jsr __memset

.section .init.90,"ax",@progbits
        jsr main
        jmp exit

; Where main returns to, and where a panic ends. A machine may define its own.
.section .text.exit,"ax",@progbits
.weak exit
exit:   jmp exit

.section .text.abort,"ax",@progbits
.weak abort
abort:  jmp abort

routine __call_indir
        jmp (__rc18)
end_routine __call_indir

; BIT on this byte sets the overflow flag.
.section .rodata.__set_v,"a",@progbits
.globl __set_v
__set_v:
        .byte 0x40
