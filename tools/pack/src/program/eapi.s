; A driver for the Am29F040's ROML, behind the signature and the entry points of
; EasyFlash's EAPI. EasyProg, VICE and other boards put their own in its place.
    .byte $65, $61, $70, $69
    .byte $42, $59, $54, $45, $43, $45, $4c, $4c, $20, $32, $39, $46, $30, $34, $30, 0
    ldx #jumps_end-jumps
install:
    lda jumps-1,x
    sta $df7f,x
    dex
    bne install
    clc
    rts

; These go to the cartridge's own RAM, which Ultimax mode leaves in view.
jumps:
    jmp write
    jmp erase
    jmp set_bank
    jmp get_bank
    stx $df98
    sty $df99
    ldx #$85
    stx $de02
    sta $ffff           ; its address is at $DF98
    ldx #7
    stx $de02
    rts
jumps_end:
put = $df8c

; A is the byte, and X and Y its address.
write:
    sta value
    stx watch+1
    sty watch+2
    lda #$a0
    jsr command
    jmp finish

; A is the sector's first bank, and Y the page of its address.
erase:
    sta bank
    sty watch+2
    lda #0
    sta watch+1
    lda #$30
    sta value
    lda #$80
    jsr command
    jsr unlock
finish:
    lda bank
    sta $de00
    lda value
    ldx watch+1
    ldy watch+2
    jsr put

; A bit toggles while the chip is busy, and another says that it has given up.
busy:
    jsr toggles
    beq done
    lda status
    and #$20
    beq busy
    jsr toggles
    beq done
    lda #$f0
    jsr put_first
    sec
    rts
done:
    clc
    rts
toggles:
    jsr watch
    sta status
    jsr watch
    eor status
    and #$40
    rts
watch:
    lda $ffff
    rts

command:
    pha
    jsr unlock
    pla
put_first:
    ldx #$55
    ldy #$85
    jmp put
unlock:
    lda #0
    sta $de00
    lda #$aa
    jsr put_first
    lda #$55
    ldx #$aa
    ldy #$82
    jmp put

set_bank:
    sta bank
    sta $de00
get_bank:
    lda bank
    rts
bank:
    .byte 0
value:
    .byte 0
status:
    .byte 0
