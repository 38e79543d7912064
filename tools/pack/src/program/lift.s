; Puts the unpacker in the stack page and the streams at the top of memory.
    lda #<ignore        ; RESTORE may be pressed at any time
    sta $fffa
    lda #>ignore
    sta $fffb
    lda #$40            ; rti
    sta ignore
    lda #$2f
    sta 0
    lda #$34            ; RAM everywhere
    sta 1
    ldx #$ff
    txs
    ldx #body_length
place:
    lda body-1,x
    sta $ff,x
    dex
    bne place
    lda #<top
    sta target
    lda #>top
    sta target+1
    lda #<streams_end
    sta from
    lda #>streams_end
    sta from+1
    ldy #0
    ldx #pages
lift_page:
    dec from+1
    dec target+1
lift_byte:
    lda (from),y
    sta (target),y
    iny
    bne lift_byte
    dex
    bne lift_page
    lda #<lifted
    sta source
    lda #>lifted
    sta source+1
    jmp $100
body:
