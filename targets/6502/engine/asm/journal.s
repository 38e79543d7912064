; The journal's note of a written cell, for translated rules; see src/journal.rs.

.set anchor, BYTECELL_GAME + 0
.set source, BYTECELL_GAME + 2
.set length, BYTECELL_GAME + 68
.set low, BYTECELL_TABLES + 0x300
.set high, BYTECELL_TABLES + 0x400
.set TOUCHED, 0x40

; Flags the cell at Y from a pointer, and gives the list's new length in X. It skips a cell
; that is flagged already, and any once the length is 0xff, which means that it has overflowed.
.macro flag pointer, skip
    lda (mos8(\pointer)),y
    ; The only higher flag is the frame's, which no rule writes.
    cmp #TOUCHED
    bcs \skip
    ora #TOUCHED
    sta (mos8(\pointer)),y
    ldx mos8(length)
    inx
    beq \skip
    stx mos8(length)
.endm

; The cell is in Y, as its distance from the anchor plus 0x80. Keeps Y.
routine bytecell_touch
    flag anchor, 1f
    tya
    eor #0x80
    adc mos8(anchor)
    sta low - 1,x
    lda mos8(anchor + 1)
    adc #0
    cpy #0x80
    sbc #0
    sta high - 1,x
1:  rts
end_routine bytecell_touch

.macro touch pointer
    flag \pointer, 1f
    lda mos8(\pointer)
    sta low - 1,x
    lda mos8(\pointer + 1)
    sta high - 1,x
1:
.endm

; The cells that an object moves from and to, or the anchor alone. Leaves Y at their flags.
routine bytecell_touch_both
    ldy #0x80
    touch source
    .globl bytecell_touch_anchor
bytecell_touch_anchor:
    ldy #0x80
    touch anchor
    rts
end_routine bytecell_touch_both
