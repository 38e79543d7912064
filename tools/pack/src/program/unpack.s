; Unpacks one stream of crunch.rs from (source). Runs in the stack page, the
; only memory that no image fills. Y is zero between tokens.
unpack:
    jsr byte
    tax
    beq done
    sta target+1
    jsr byte
    sta target
    lda #$80
    sta bits
literals:
    jsr gamma
    tax
literal:
    lda (source),y
    sta (target),y
    iny
    dex
    bne literal
    tya
    adc source          ; gamma leaves the carry clear
    sta source
    bcc read
    inc source+1
    clc
read:
    tya
    ldy #0
    adc target
    sta target
    bcc written
    inc target+1
written:
    asl bits
    bcs copy
    jsr gamma
    tax
    bne repeat

gamma:
    lda #1
    asl bits
    bcc done
    beq refill
digit:
    asl bits
    rol a
    asl bits
    bcc done
    bne digit
refill:
    tax
    jsr byte
    rol a               ; the marker bit has just reached the carry
    sta bits
    txa
    bcs digit
done:
    rts

copy:
    jsr gamma
    tax
    beq unpack
    sbc #0
    lsr a
    sta back+1
    lda (source),y
    inc source
    bne distance
    inc source+1
distance:
    ror a
    sta back
    ldx #2
    bcc repeat
    lda #1
    jsr digit
    tax
    inx
repeat:
    lda target          ; the carry is clear, and `back` is one short
    sbc back
    sta from
    lda target+1
    sbc back+1
    sta from+1
repeated:
    lda (from),y
    sta (target),y
    iny
    dex
    bne repeated
    tya
    ldy #0
    clc
    adc target
    sta target
    bcc copied
    inc target+1
copied:
    asl bits
    bcs copy
    jmp literals

byte:
    lda (source),y
    inc source
    bne done
    inc source+1
    rts
