; Saves through the MEGA65's floppy controller, which needs no ROM. Two slots of the
; disk's file of saves are written in turn, each from the start of a track of its own.
; A sector is written only if it bears this game's number and its own place.
PIECE = 224
sector = registers+8
track = registers+9
half = registers+10
is_writing = registers+11

recall:
    jsr load_newest
    bcc recalled
    jmp start_afresh

store:
    jsr seal_for_slot
    sta slot
    lda #$80
    jsr transfer
    bcs not_stored
    jmp read_back
not_stored:
    lda #FAILED
recalled:
    rts

; Carry is clear if the slot holds a whole record.
load_slot:
    lda #0
    jsr transfer
    bcs recalled
    jmp check

; Reads the slot, or writes it if the top bit of A is set. Carry is set if that fails.
transfer:
    sta is_writing
    lda 1
    pha
    lda #$35
    sta 1
    lda $d689
    and #$7f
    sta $d689
    lda #$60            ; the motor of the first drive
    sta $d080
    lda #$20            ; wait for it to spin up
    jsr command
    jsr all_sectors
    lda #0
    sta $d080
    pla
    sta 1
    rts

all_sectors:
    ldx slot
    lda first_tracks,x
    sta track
    lda #1
    sta sector
    jsr span
    ldx #pieces
    bit is_writing
    bpl counted
    ldx #0
count_piece:
    inx
    lda left
    sec
    sbc #PIECE
    sta left
    lda left+1
    sbc #0
    sta left+1
    bcc counted
    ora left
    bne count_piece
counted:
    stx left
next_sector:
    lda track
    sta $d084
    lda sector
    sta $d085
    lda #0
    sta $d086
    lda #$40            ; read
    jsr command
    bcs transferred
    jsr check_mark
    bcs transferred
    lda #$6c
    sta half
    jsr move_piece
    beq moved
    inc half
    jsr move_piece
moved:
    bit is_writing
    bpl sector_done
    lda #$84            ; write
    jsr command
    bcs transferred
sector_done:
    inc sector
    lda sector
    cmp #11
    bcc same_track
    lda #1
    sta sector
    inc track
same_track:
    lda left
    bne next_sector
    clc
transferred:
    rts

; Carry is set if the controller reports a fault, or stays busy for seconds.
; It ignores a command while it is busy.
command:
    pha
    jsr await
    lda #1              ; back to the start of its buffer
    sta $d081
    jsr await
    pla
    sta $d081
await:
    ldx #0
    ldy #0
    stx crc
is_busy:
    bit $d082
    bpl is_done
    dex
    bne is_busy
    dey
    bne is_busy
    dec crc
    bne is_busy
    sec
    rts
is_done:
    lda $d082
    and #$18
    cmp #1
    rts

check_mark:
    lda #<mark
    sta read_to
    lda #>mark
    sta read_to+1
    lda #$6c
    sta read_from+1
    lda #2
    sta read_from
    lda #6
    sta read_count
    jsr run_read
    ldx #3
mark_byte:
    lda mark,x
    cmp blank+12,x
    bne is_foreign
    dex
    bpl mark_byte
    lda mark+4
    cmp track
    bne is_foreign
    lda mark+5
    cmp sector
    bne is_foreign
    clc
    rts
is_foreign:
    sec
    rts

; Between the record and the end of one of the sector's two blocks. Zero is set after the last.
move_piece:
    lda at
    sta read_to
    sta write_from
    clc
    adc #PIECE
    sta at
    lda at+1
    sta read_to+1
    sta write_from+1
    adc #0
    sta at+1
    lda half
    sta read_from+1
    sta write_to+1
    lda #256-PIECE
    sta read_from
    lda #PIECE
    sta read_count
    lda #<write_job
    ldx #>write_job
    bit is_writing
    bmi run_piece
    lda #<read_job
    ldx #>read_job
run_piece:
    jsr run_job
    dec left
    rts

run_read:
    lda #<read_job
    ldx #>read_job
run_job:
    ldy #0
    sty $d702
    stx $d701
    sta $d705
    rts

; The controller's buffer is at $FFD6C00.
read_job:
    .byte $0a, $80, $ff, $81, 0, $85, 1, $06, 0, 0
read_count:
    .byte 0, 0
read_from:
    .byte 0, 0, $0d
read_to:
    .byte 0, 0, 0, 0, 0
write_job:
    .byte $0a, $80, 0, $81, $ff, $85, 1, $06, 0, 0, PIECE, 0
write_from:
    .byte 0, 0, 0
write_to:
    .byte 256-PIECE, 0, $0d, 0, 0

mark:
    .byte 0, 0, 0, 0, 0, 0
