; Copies the game's restart point to the record when the player pauses, and back when a
; saved level is taken up again.
cell = registers+2
column = registers+4
columns = registers+6
rows = registers+7

on_checkpoint:
    sec
    ror is_waiting
    jmp set_checkpoint

; The first call is the one that lays a level out.
on_restart_point:
    bit may_resume
    bpl laid
    jsr keep_registers
    jsr walk
    lsr may_resume
    lda #1
    sta game_has_checkpoint
    jsr give_registers
laid:
    jmp load_restart_point

; Going to the menu saves at once.
on_title:
    jsr keep_registers
    bit is_waiting
    bpl titled
    jsr save_checkpoint
titled:
    jsr wait_for_store
    jmp show_title

on_frame:
    lda outcome
    cmp #BUSY
    bne is_idle
    jsr keep_registers
    jsr store_on
    jmp show_outcome
is_idle:
    lda rest_left
    bne rest_a_frame
    lda rest_left+1
    beq has_rested
    dec rest_left+1
rest_a_frame:
    dec rest_left
has_rested:
    bit is_waiting
    bpl framed
    ldx #8
    lda #0
any_key:
    ora keys_down,x
    dex
    bpl any_key
    tax
    beq no_key
    lda #patience
    sta patience_left
no_key:
    lda patience_left
    beq is_quiet
    dec patience_left
    jmp framed
is_quiet:
    lda rest_left
    ora rest_left+1
    bne framed
    jsr keep_registers
    jsr save_checkpoint
show_outcome:
    lda outcome
    cmp #FAILED
    bne shown
    lda 1               ; a red border, until the next page or level
    ldx #$35
    stx 1
    ldx #red
    stx $d020
    sta 1
shown:
    jsr give_registers
framed:
    jsr wait_for_frame  ; a replay knows a frame by this call
    rts

save_checkpoint:
    lsr is_waiting
    lda #patience
    sta patience_left
    lda #<rest
    sta rest_left
    lda #>rest
    sta rest_left+1
    jsr walk
    lda at
    sec
    sbc #<body
    pha
    lda at+1
    sbc #>body
    tax
    pla
    ldy #1
    jmp finish

; Goes through the level's cells column by column, and leaves `at` after the last.
walk:
    lda game_entry
    ldx game_entry+1
    jsr entry_at
    sta at
    stx at+1
    ldy #1
    lda (at),y
    sta columns
    iny
    lda (at),y
    sta rows
    lda #<body+12
    sta at
    lda #>body+12
    sta at+1
    lda origin
    clc
    adc #<first_cell
    sta column
    lda origin+1
    adc #>first_cell
    sta column+1
walk_column:            ; one of frame comes first
    lda column
    clc
    adc column_bytes
    sta column
    sta cell
    lda column+1
    adc column_bytes+1
    sta column+1
    sta cell+1
    ldx rows
walk_cell:
    ldy #planes-1
walk_plane:
    bit may_resume
    bpl to_record
    lda (at),y
    sta (cell),y
to_record:
    lda (cell),y
    cmp (at),y
    beq walked_plane
    sta (at),y
    sec
    ror has_changed
walked_plane:
    dey
    bpl walk_plane
    lda at
    clc
    adc #planes
    sta at
    bcc past_planes
    inc at+1
past_planes:
    lda cell
    clc
    adc #cell_bytes
    sta cell
    bcc past_cell
    inc cell+1
past_cell:
    dex
    bne walk_cell
    dec columns
    bne walk_column
    rts

patience_left:
    .byte patience
rest_left:
    .byte 0, 0
