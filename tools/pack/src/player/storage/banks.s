; Copies `count` bytes from `far` in the banks after the first, to the address in A and X.
read:
    sta to
    stx to+1
    jsr lock_restore
    lda far+1
    asl a
    rol far+2
    asl a
    rol far+2
    lda far+1
    and #$3f
    ora #$80
    php
    sei
    ldx #$37
    stx 1
next_bank:
    sta far+1
    inc far+2
    lda far+2
    sta $de00
from_bank:
    jsr copy_byte
    beq was_read
    bit far+1
    bvc from_bank
    lda #$80
    bne next_bank
was_read:
    lda #$35
    sta 1
    plp
    jmp unlock_restore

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
