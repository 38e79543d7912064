; Decides what the record holds, and when it is stored. The player's calls to `seek` and
; `start_level` come here first, so a program that does not save has none of this.

; Finds the saved levels by their codes. It runs after `recall`, before the player starts.
find_levels:
    ldx #2
    jsr find_level
    ldx #0
    jsr find_level
    bcs found_levels
    lda has_checkpoint
    beq found_levels
    ldx #3
same_shape:
    lda record+40,x
    cmp blank+40,x
    bne found_levels
    dex
    bpl same_shape
    sec
    ror may_resume
found_levels:
    lda kept_reached
    cmp kept_level
    lda kept_reached+1
    sbc kept_level+1
    bcs reaches_level
    lda kept_level
    sta kept_reached
    lda kept_level+1
    sta kept_reached+1
reaches_level:
    rts

; X is 0 for the level to go on with, or 2 for the furthest. If no level has its code,
; it keeps its number as far as it can, and carry is set.
find_level:
    txa
    asl a
    clc
    adc #<body
    sta left
    lda #>body
    adc #0
    sta left+1
    lda codes
    sta at
    lda codes+1
    sta at+1
    lda #0
    sta kept_level,x
    sta kept_level+1,x
try_code:
    ldy #3
try_letter:
    lda (at),y
    cmp (left),y
    bne other_code
    dey
    bpl try_letter
    clc
    rts
other_code:
    lda kept_level,x
    cmp #<last_level
    lda kept_level+1,x
    sbc #>last_level
    bcs no_such_code
    lda at
    adc #4
    sta at
    bcc next_code
    inc at+1
next_code:
    inc kept_level,x
    bne try_code
    inc kept_level+1,x
    bne try_code
no_such_code:
    lda record+20,x
    cmp #<last_level
    lda record+21,x
    sbc #>last_level
    bcs numbered
    lda record+20,x
    sta kept_level,x
    lda record+21,x
    sta kept_level+1,x
    sec
numbered:
    rts

; The shell seeks as it starts, when a level is chosen, and at the end of the game.
on_seek:
    bit has_started
    bmi seek_anew
    sec
    ror has_started
    lda kept_reached
    sta progress+2
    lda kept_reached+1
    sta progress+3
    lda kept_level
    ldx kept_level+1
    jmp seek
seek_anew:
    jsr seek
    lsr may_resume

; This comes between levels, so it may as well be waited for.
save_progress:
    jsr keep_registers
    lsr is_waiting
    ldx #3
take_progress:
    lda progress,x
    sta kept_level,x
    dex
    bpl take_progress
    jsr found_levels
    lda #12
    ldx #0
    ldy #0
    jsr finish
wait_for_store:
    lda outcome
    cmp #BUSY
    bne give_registers
    jsr store_on
    jmp wait_for_store

; The player's functions take their arguments in any of these.
keep_registers:
    sta kept_a
    stx kept_x
    ldx #13
keep_one:
    lda registers,x
    sta kept_registers,x
    dex
    bpl keep_one
    rts
give_registers:
    ldx #13
give_one:
    lda kept_registers,x
    sta registers,x
    dex
    bpl give_one
    lda kept_a
    ldx kept_x
    rts

on_start_level:
    bit may_resume
    bmi resuming
    jsr save_progress
resuming:
    jsr start_level
    lsr is_waiting
    rts

; In a level's caption, a notice takes the place of its name.
on_level_name:
    ldy outcome
    cpy #FAILED
    beq add_notice
    jmp add_level_name
add_notice:
    lda #notice
    jmp add_word

; Fills in the rest of the record, and begins to store it if it is new. A and X are
; the length of its body, and Y says whether that has a checkpoint.
finish:
    sty left
    ldy #4
    jsr put
    txa
    jsr put
    ldy #24
    lda left
    jsr put
    ldy #20
put_level:
    lda kept_level-20,y
    jsr put
    cpy #24
    bne put_level
    ldy #32
    lda kept_level
    ldx kept_level+1
    jsr put_code
    lda kept_reached
    ldx kept_reached+1
    jsr put_code
put_shape:
    lda blank,y
    jsr put
    cpy #44
    bne put_shape
    lda outcome
    cmp #FAILED
    beq store_anew
    bit has_changed
    bpl finished
store_anew:
    lsr has_changed
    lda #1
    bne ask_medium
store_on:
    lda #0
ask_medium:
    jsr store
    sta outcome
finished:
    rts

put_code:
    stx left
    asl a
    rol left
    asl a
    rol left
    adc codes
    sta put_letter+1
    lda left
    adc codes+1
    sta put_letter+2
    ldx #0
put_letter:
    lda $ffff,x
    jsr put
    inx
    cpx #4
    bne put_letter
    rts

put:
    cmp record,y
    beq was_there
    sta record,y
    sec
    ror has_changed
was_there:
    iny
    rts

kept_level:
    .byte 0, 0
kept_reached:
    .byte 0, 0
outcome:
    .byte STORED
; These four are true in their top bit.
has_started:
    .byte 0
has_changed:
    .byte 0
may_resume:
    .byte 0
is_waiting:
    .byte 0
kept_a:
    .byte 0
kept_x:
    .byte 0
kept_registers:
    .byte 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
