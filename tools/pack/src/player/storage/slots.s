; Saves in `slots` places in turn, so the newest is never being written. The medium has
; `load_slot`, which clears the carry if `slot` holds a whole record.

; Carry is clear if there is a newest record, which is then loaded.
load_newest:
    lda #slots-1
    sta slot
try_slot:
    jsr load_slot
    bcs tried
    lda last_serial
    cmp serial
    lda last_serial+1
    sbc serial+1
    lda last_serial+2
    sbc serial+2
    bcs tried
    jsr take_serial
    lda slot
    sta newest
tried:
    dec slot
    bpl try_slot
    lda newest
    sta slot
    sec
    bmi pause
    jmp load_slot

; Seals the record, and gives the one of the first two slots that it may replace.
seal_for_slot:
    jsr seal
    lda newest
    and #1
    eor #1
    rts

; Says whether the slot holds what was just written to it.
read_back:
    jsr load_slot
    bcs not_read
    ldx #2
same_serial:
    lda serial,x
    cmp last_serial,x
    bne not_read
    dex
    bpl same_serial
    lda slot
    sta newest
    lda #STORED
    rts
not_read:
    jsr start_afresh
    lda #FAILED

; A disk cannot share its time.
pause:
    rts

slot:
    .byte 0
newest:
    .byte $ff
