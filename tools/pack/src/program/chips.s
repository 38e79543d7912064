; A cartridge starts before the KERNAL has set up any chip.
    ldx #$2e
    lda #0
quiet:
    sta $d000,x
    sta $d400,x
    dex
    bpl quiet
    sta $dc03
    sta $dc0e
    sta $dc0f
    sta $dd0e
    sta $dd0f
    lda #$7f
    sta $dc0d
    sta $dd0d
    sta $dc00           ; the row of RUN/STOP, Q and the Commodore key
    stx $dc02
    lda #$03
    sta $dd00
    lda #$3f
    sta $dd02
    lda #$c8
    sta $d016
