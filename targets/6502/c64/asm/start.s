; The C64's part of start-up.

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

; A red border shows that the program has stopped for good.
routine abort
        lda #0x35
        sta __port
        lda #2
        sta __vic+0x20
        bne abort
end_routine abort
