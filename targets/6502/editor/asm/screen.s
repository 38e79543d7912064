; The innermost loops of drawing. A square's character has its colour in the low four bits.

.set BEFORE_MAP, 39
.set QUARTER, 21*40/4

; editor_draw(count: u8, squares: *const Square, screen: *mut u8), for 1 to 128 squares
routine editor_draw
        tay
        lda __rc4
        sta __rc6
        lda __rc5
        and #3
        ora #mos16hi(__colors)
        sta __rc7
        dey
1:      lda (__rc2),y
        tax
        lda editor_codes,x
        sta (__rc4),y
        sta (__rc6),y
        dey
        bpl 1b
        rts
end_routine editor_draw

; editor_color(page: u8) takes the map's colours from the screen there, four quarters at once.
routine editor_color
        tax
        stx 1f+2
        stx 2f+2
        inx
        stx 3f+2
        inx
        stx 4f+2
        ldy #QUARTER
1:      lda __screens+BEFORE_MAP,y
        sta __colors+BEFORE_MAP,y
2:      lda __screens+BEFORE_MAP+QUARTER,y
        sta __colors+BEFORE_MAP+QUARTER,y
3:      lda __screens+BEFORE_MAP+2*QUARTER,y
        sta __colors+BEFORE_MAP+2*QUARTER,y
4:      lda __screens+BEFORE_MAP+3*QUARTER,y
        sta __colors+BEFORE_MAP+3*QUARTER,y
        dey
        bne 1b
        rts
end_routine editor_color
