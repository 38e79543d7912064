; How the editor starts and ends.

.section .header,"a",@progbits
        .short 1f, 10                   ; 10 SYS2061
        .byte 0x9e
        .asciz "2061"
1:      .short 0

.section .init.10,"ax",@progbits
        sei
        ldx #0xff
        txs
        lda #0x35                       ; RAM and I/O, no ROMs
        sta __port

; Back to BASIC, as after a reset.
routine exit
        sei
        lda #0
        sta __vic+0x1a
        sta __vic+0x15
        lda #0x37
        sta __port
        jmp (__reset_vector)
end_routine exit

; A red border shows that the program has stopped for good.
routine abort
        lda #0x35
        sta __port
        lda #2
        sta __vic+0x20
        bne abort
end_routine abort

; The command writes the players' font here, from the space on.
.section .data.editor_font,"aw",@progbits
.globl editor_font
.type editor_font,@object
editor_font:
        .zero 96*8
.size editor_font, .-editor_font
