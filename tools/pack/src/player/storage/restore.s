; While a ROM is in view, RESTORE would jump through a vector that the game has taken.
; An NMI from CIA 2 that nobody answers holds the line down, so no other can come.
lock_restore:
    lda #0
    sta $dd0e
    sta $dd04
    sta $dd05
    lda #$81
    sta $dd0d
    lda #$19
    sta $dd0e
    rts
unlock_restore:
    lda #$7f
    sta $dd0d
    bit $dd0d
    rts
