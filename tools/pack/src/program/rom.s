; A plain cartridge holds a program, which it copies to where that would load.
source = 2
target = 4
    lda #$37
    sta 1
    lda #$2f
    sta 0
    lda #<program
    sta source
    lda #>program
    sta source+1
    lda #<load
    sta target
    lda #>load
    sta target+1
    ldx #pages
    ldy #0
byte:
    lda (source),y
    sta (target),y
    iny
    bne byte
    inc source+1
    inc target+1
    dex
    bne byte
    jmp entry

; The KERNAL comes here on RESTORE, with the registers pushed.
warm:
    pla
    tay
    pla
    tax
    pla
    rti
program:
