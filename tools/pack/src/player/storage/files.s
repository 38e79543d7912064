; Copies `count` bytes from `far`, to the address in A and X. The top byte of `far` names
; the file that must be loaded for that, if any. The border is red while it cannot be.
read:
    sta to
    stx to+1
    lda far+2
    beq from_memory
    cmp loaded
    beq from_memory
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
from_memory:
    jsr copy_byte
    bne from_memory
    rts

loaded:
    .byte 0
