; Copies the byte at `far` on to `to`, and counts it. Zero is set after the last.
copy_byte:
    ldy #0
    lda (far),y
    sta (to),y
    inc to
    bne stored_byte
    inc to+1
stored_byte:
    inc far
    bne fetched_byte
    inc far+1
fetched_byte:
    lda count
    bne count_down
    dec count+1
count_down:
    dec count
    lda count
    ora count+1
    rts
