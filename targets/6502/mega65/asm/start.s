; The MEGA65's part of start-up, its way back to BASIC, and DMA.

.section .header,"a",@progbits
        .short 1f, 10                   ; 10 BANK0:SYS8209
        .byte 0xfe, 0x02, '0', ':', 0x9e
        .asciz "8209"
1:      .short 0

.section .init.10,"ax",@progbits
        sei
        ldx #0xff
        txs
        inx
        txa
        tay
        .byte 0x4b, 0x5c, 0xea          ; taz, map, eom: nothing mapped
        lda #65                         ; 40 MHz
        sta __port-1
        lda #0x35                       ; RAM and I/O, no ROMs
        sta __port
        lda #'G'                        ; the knock that shows the VIC-IV's registers
        sta __vic+0x2f
        lda #'S'
        sta __vic+0x2f
        lda #0x04                       ; BASIC 65 leaves ROM over 0xc000-0xcfff
        sta __vic+0x30

; Resets the machine. The ROM is as it was, and main has restored the video.
routine exit
        sei
        lda #0x35
        sta __port
        lda #0
        sta __vic+0x1a
        sta __sid+0x18
        lda #0x0f
        sta __vic+0x19
        lda #64                         ; the speed that the ROM chooses
        sta __port-1
        lda #0x37
        sta __port
        jmp (__reset_vector)
end_routine exit

; A red border shows that the program has stopped for good.
routine abort
        lda #0x35
        sta __port
        lda #0
        sta __vic+0x30
        lda #2
        sta __vic+0x20
        bne abort
end_routine abort

; mega65_dma(job: *const Job). The CPU waits until the job is done.
routine mega65_dma
        ldx __port
        lda #0x35
        sta __port
        lda #0
        sta __dma+2
        lda __rc3
        sta __dma+1
        lda __rc2
        sta __dma+5
        stx __port
        rts
end_routine mega65_dma
