; Stands for the engine's `item` where levels and their messages are in files, as `pager.s`
; does for banks. `heads` has three bytes of each entry, and `places` each item's file and
; address. What is in file 0 is always in RAM. The border is red while a file cannot be loaded.
number = registers
thrice = registers+2
item_at = registers+4

item:
    clc
    adc number
    sta number
    txa
    adc number+1
    sta number+1
    lda number
    asl a
    tay
    lda number+1
    rol a
    tax
    tya
    adc number
    sta thrice
    txa
    adc number+1
    sta thrice+1
    lda number
    cmp #<entries
    lda number+1
    sbc #>entries
    bcs bring
    lda number
    eor game_entry
    bne headed
    lda number+1
    eor game_entry+1
    beq bring
headed:
    lda thrice
    adc #<heads
    tay
    lda thrice+1
    adc #>heads
    tax
    tya
    rts
bring:
    lda thrice
    clc
    adc #<places
    sta item_at
    lda thrice+1
    adc #>places
    sta item_at+1
    ldy #2
    lda (item_at),y
    beq in_memory
    cmp loaded
    beq in_memory
    jsr load_levels
in_memory:
    ldy #1
    lda (item_at),y
    tax
    dey
    lda (item_at),y
    rts

load_levels:
    sta loaded
    ldx #levels_name
    jsr choose_file
    lda loaded
    and #15
    clc
    adc #$41
    sta name+15
    lda loaded
    lsr a
    lsr a
    lsr a
    lsr a
    clc
    adc #$41
    sta name+14
    lda $d020
    pha
try_again:
    lda #<levels
    ldx #>levels
    jsr load
    lda #2
    sta $d020
    bcs try_again
    pla
    sta $d020
    rts

loaded:
    .byte 0
