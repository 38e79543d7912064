; Stands for `c64_bitmap_pixels`, whose pixels are an offset into the banks of art.
pixels = registers+6

pixels_from_flash:
    lda pixels+1
    rol a
    rol a
    rol a
    rol a
    and #7
    clc
    adc #first_art_bank
    sta $de00
    lda pixels+1
    and #$1f
    ora #$a0
    sta pixels+1
    lda #$36
    sta 1
    txa
    jsr bitmap_pixels
    lda #$35
    sta 1
    rts
