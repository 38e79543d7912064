; Reaches art that is in the ROMH of an EasyFlash's banks. As for rules, interrupts come
; through the KERNAL meanwhile.
art_from = registers+8  ; past any argument or result
art_to = registers+10

with_picture:
    lda #0
    jsr fetch_art
    jmp title_picture

; That leaves the screen hidden, so the characters can change.
with_tiles:
    jsr begin_level
    pha
    txa
    pha
    lda tile_size
    jsr fetch_art
    pla
    tax
    pla
    rts

; Copies the records of the page in A, and the characters after them.
fetch_art:
    cmp page_in_ram
    beq has_art
    sta page_in_ram
    tax
    lda page_banks,x
    sta art_bank
    lda page_starts,x
    sta art_from+1
    lda #<art_window
    sta art_to
    lda #>art_window
    sta art_to+1
    lda record_blocks,x
    jsr copy_blocks
    lda #<characters
    sta art_to
    lda #>characters
    sta art_to+1
    ldx page_in_ram
    lda character_blocks,x
copy_blocks:
    tax
    beq has_art
    ldy #0
    sty art_from
copy_block:
    lda art_bank
    sta $de00
    lda #$32            ; ROMH, and no I/O area over the characters
    sta 1
copy_art:
    lda (art_from),y
    sta (art_to),y
    iny
    bne copy_art
    lda #$35
    sta 1
    inc art_to+1
    inc art_from+1
    bit art_from+1
    bvc has_block
    lda #$a0
    sta art_from+1
    inc art_bank
has_block:
    dex
    bne copy_block
has_art:
    rts

page_in_ram:
    .byte $ff
art_bank:
    .byte 0
