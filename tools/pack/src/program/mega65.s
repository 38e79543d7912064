; Leaves whatever mapping BASIC had, for plain RAM at 40 MHz.
    lda #0
    tax
    tay
    .byte $4b, $5c, $ea ; taz, map, eom
    lda #65
    sta 0
    lda #$35
    sta 1
    lda #$47
    sta $d02f
    lda #$53
    sta $d02f
    lda #$04            ; no C65 ROM, and both CIAs in view
    sta $d030
