; Seals and checks the save at `record`, whose bytes are in docs/saves.md.
length = record+4
serial = record+16
has_checkpoint = record+24
checksum = record+28
body = record+32
at = registers
left = registers+2
crc = registers+4
STORED = 0
BUSY = 1
FAILED = 2

; Sets `left` to the padded length of the body.
measure:
    lda length
    clc
    adc #31
    and #$e0
    sta left
    lda length+1
    adc #0
    sta left+1
    rts

; Sets `at` to the record, and `left` to all its bytes.
span:
    jsr measure
    lda left
    clc
    adc #32
    sta left
    bcc from_header
    inc left+1
from_header:
    lda #<record
    sta at
    lda #>record
    sta at+1
    rts

; Moves `at` on by one of the bytes that are `left`. Zero is set after the last.
step:
    inc at
    bne stepped
    inc at+1
stepped:
    lda left
    bne one_fewer
    dec left+1
one_fewer:
    dec left
    lda left
    ora left+1
    rts

seal:
    sec
    lda last_serial
    adc #0
    sta last_serial
    sta serial
    lda last_serial+1
    adc #0
    sta last_serial+1
    sta serial+1
    lda last_serial+2
    adc #0
    sta last_serial+2
    sta serial+2
    lda #<body
    clc
    adc length
    sta at
    lda #>body
    adc length+1
    sta at+1
    lda length
    ldy #0
pad:
    and #31
    beq padded
    tax
    lda #$ff
    sta (at),y
    iny
    inx
    txa
    bne pad
padded:
    jsr sum
    ldx #3
put_sum:
    lda crc,x
    eor #$ff
    sta checksum,x
    dex
    bpl put_sum
    rts

; Carry is clear if the header is this game's, and its body has room.
check_header:
    ldx #15
compare_header:
    lda record,x
    cmp blank,x
    bne refuse
    cpx #8
    bne past_length
    ldx #4
past_length:
    dex
    bpl compare_header
    lda length+2
    ora length+3
    bne refuse
    lda length
    cmp #12
    lda length+1
    sbc #0
    bcc refuse
    lda length
    cmp #<most_body+1
    lda length+1
    sbc #>most_body+1
    rts
refuse:
    sec
    rts

; Carry is clear if the record is whole.
check:
    jsr check_header
    bcs refuse
    jsr sum
    ldx #3
compare_sum:
    lda crc,x
    eor #$ff
    cmp checksum,x
    bne refuse
    dex
    bpl compare_sum
    clc
    rts

sum:
    lda #$ff
    sta crc
    sta crc+1
    sta crc+2
    sta crc+3
    jsr measure
    lda #<body
    sta at
    lda #>body
    sta at+1
    jsr sum_byte
    jsr from_header
    lda #28
    sta left
sum_byte:
    jsr pause
    ldy #0
    lda (at),y
    eor crc
    ldx #8
sum_bit:
    lsr crc+3
    ror crc+2
    ror crc+1
    ror a
    bcc summed_bit
    eor #$20
    tay
    lda crc+1
    eor #$83
    sta crc+1
    lda crc+2
    eor #$b8
    sta crc+2
    lda crc+3
    eor #$ed
    sta crc+3
    tya
summed_bit:
    dex
    bne sum_bit
    sta crc
    jsr step
    bne sum_byte
    rts

take_serial:
    ldx #2
serial_byte:
    lda serial,x
    sta last_serial,x
    dex
    bpl serial_byte
    rts

; What a game starts with if nothing was saved.
start_afresh:
    ldx #43
blank_byte:
    lda blank,x
    sta record,x
    dex
    bpl blank_byte
    rts

last_serial:
    .byte 0, 0, 0
