; Unpacks one stream of crunch.rs from (source) to `start`. Runs in the stack
; page, the only memory that no image fills. Y stays zero.
unpack:
    lda #<start
    sta target
    lda #>start
    sta target+1
    lda #$80
    sta bits
literals:
    jsr gamma
    lda source
    sta from
    lda source+1
    sta from+1
    jsr copy
    lda from
    sta source
    lda from+1
    sta source+1
repeat:
    jsr gamma
    ldx count+1
    bne done
    dec count
    jsr byte
    eor #$ff
    clc
    adc target
    sta from
    lda target+1
    sbc count
    sta from+1
    jsr gamma
    inc count
    bne counted
    inc count+1
counted:
    jsr copy
    jsr next_bit
    bcs repeat
    bcc literals

copy:
    ldx count+1
    beq part
page:
    lda (from),y
    sta (target),y
    iny
    bne page
    inc from+1
    inc target+1
    dex
    bne page
part:
    cpy count
    beq advance
    lda (from),y
    sta (target),y
    iny
    bne part
advance:
    tya
    clc
    adc from
    sta from
    bcc advance_target
    inc from+1
advance_target:
    tya
    ldy #0
    clc
    adc target
    sta target
    bcc done
    inc target+1
done:
    rts

gamma:
    lda #1
    sta count
    sty count+1
more:
    jsr next_bit
    bcc done
    jsr next_bit
    rol count
    rol count+1
    bcc more

next_bit:
    asl bits
    bne done
    jsr byte            ; the marker bit has just reached the carry
    rol a
    sta bits
    rts

byte:
    lda (source),y
    inc source
    bne done
    inc source+1
    rts
