; Stands for the engine's `item`, for entries and texts that are out of the CPU's reach.
; A and X hold the number of the list's first item, and `number` the index in it.
; A level comes whole only once the game has begun it; until then its head will do.
number = registers
far = registers+2
count = registers+5
to = registers+7

item:
    clc
    adc number
    sta number
    txa
    adc number+1
    sta number+1
    cmp held+1
    bne look_up
    lda number
    cmp held
    beq whole
look_up:
    lda number+1
    sta far+1
    lda #0
    sta far+2
    sta count+1
    lda number
    ldx #3
times_eight:
    asl a
    rol far+1
    rol far+2
    dex
    bne times_eight
    adc #<directory
    sta far
    lda far+1
    adc #>directory
    sta far+1
    bcc located
    inc far+2
located:
    lda #8
    sta count
    lda #<head
    ldx #>head
    jsr read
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
    lda #<head
    ldx #>head
    rts
bring:
    ldx #4
place_and_length:
    lda head+3,x
    sta far,x
    dex
    bpl place_and_length
    lda number
    sta held
    lda number+1
    sta held+1
    lda #<buffer
    ldx #>buffer
    jsr read
whole:
    lda #<buffer+2
    ldx #>buffer+2
    rts

held:
    .byte $ff, $ff
head:
    .byte 0, 0, 0, 0, 0, 0, 0, 0
