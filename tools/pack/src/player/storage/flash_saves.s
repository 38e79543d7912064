; Saves in two sectors of an EasyFlash's ROML, through its EAPI. Records are appended at
; multiples of 64 bytes. The first byte is written last, so one cut short does not exist.
; `place`, `bank` and `rank` make one number, by which records are ordered.
place = registers+8
bank = registers+10
rank = registers+11
OWN_REGISTERS = 14

recall:
    jsr lock_restore
    lda frames
    sta frame
    lda #$37
    sta 1
    ldx #0
    stx $de00
copy_eapi:
    lda $b800,x
    sta eapi,x
    lda $b900,x
    sta eapi+$100,x
    lda $ba00,x
    sta eapi+$200,x
    inx
    bne copy_eapi
    jsr eapi+20
    ror has_no_driver
search:
    lda #$37
    sta 1
    jsr find_best
    lda #$35
    sta 1
    lda best+2
    beq nothing_saved
    ldx #5
try_best:
    lda best,x
    sta place,x
    sta ceiling,x
    dex
    bpl try_best
    jsr from_header
    lda #32
    sta left
    lda #0
    sta left+1
    jsr read_on
    jsr check_header
    bcs search
    jsr measure
    jsr read_on
    jsr check
    bcs search
    jsr take_serial
    lda best+2
    and #$f8
    sta sector
    sta newest_sector
    jsr free_from_here
    jmp unlock_restore
nothing_saved:
    jsr start_afresh
    jmp unlock_restore

read_on:
    jsr peek
    sta (at),y
    jsr advance
    jsr step
    bne read_on
    rts

; Finds this game's record with the highest number below `ceiling`.
find_best:
    ldx #5
    lda #0
no_best:
    sta best,x
    dex
    bpl no_best
    sta place
    lda #first_bank
    sta bank
in_bank:
    lda bank
    sta $de00
    lda #$80
    sta place+1
at_place:
    ldy #0
    lda (place),y
    cmp blank
    bne next_place
    ldy #15
is_own:
    lda (place),y
    cmp blank,y
    bne next_place
    dey
    cpy #7
    bne is_own
    ldy #18
take_rank:
    lda (place),y
    sta rank-16,y
    dey
    cpy #15
    bne take_rank
    ldx #5
below_ceiling:
    lda place,x
    cmp ceiling,x
    bcc may_be_best
    bne next_place
    dex
    bpl below_ceiling
    bmi next_place
may_be_best:
    ldx #5
above_best:
    lda best,x
    cmp place,x
    bcc is_best
    bne next_place
    dex
    bpl above_best
is_best:
    ldx #5
take_best:
    lda place,x
    sta best,x
    dex
    bpl take_best
next_place:
    lda place
    clc
    adc #64
    sta place
    bcc at_place
    inc place+1
    lda place+1
    cmp #$a0
    bne at_place
    inc bank
    lda bank
    cmp #first_bank+16
    bne in_bank
    rts

; Begins to store the record if A is not zero, and else goes on. It returns as the
; frame ends, so it uses only time that the game would spend waiting.
store:
    tay
    jsr lock_restore
    jsr work
    pha
    jsr unlock_restore
    pla
    rts
work:
    tsx
    stx base
    lda frames
    sta frame
    tya
    bne begin_storing
    ldx #OWN_REGISTERS-1
take_register:
    lda paused_registers,x
    sta registers,x
    dex
    bpl take_register
    ldx depth
take_return:
    lda paused_stack-1,x
    pha
    dex
    bne take_return
go_on:
    rts
pause:
    lda frames
    cmp frame
    beq go_on
    ldx #OWN_REGISTERS-1
keep_register:
    lda registers,x
    sta paused_registers,x
    dex
    bpl keep_register
    ldy #0
keep_return:
    pla
    sta paused_stack,y
    iny
    tsx
    cpx base
    bne keep_return
    sty depth
    lda #BUSY
    rts

begin_storing:
    bit has_no_driver
    bmi not_stored
    jsr seal
    jsr try_room
    bcc has_room
    lda newest_sector
    eor #8
    sta sector
    sta free+2
    lda #$80
    sta free+1
    lda #0
    sta free
    jsr try_room
    bcc has_room
    jsr erase
    jsr try_room
    bcs not_stored
has_room:
    ldx #2
take_start:
    lda free,x
    sta start,x
    dex
    bpl take_start
    jsr free_from_here
    jsr to_start
    jsr step
write_on:
    jsr advance
    jsr pause
    jsr poke
    bne not_stored
    jsr step
    bne write_on
    jsr to_start
    jsr poke
    bne not_stored
    lda sector
    sta newest_sector
    lda #STORED
    rts
not_stored:
    lda #FAILED
    rts

to_start:
    ldx #2
start_byte:
    lda start,x
    sta place,x
    dex
    bpl start_byte
    jmp span

; Carry is clear if the record's bytes from `free` on are blank and in `sector`.
try_room:
    ldx #2
free_byte:
    lda free,x
    sta place,x
    dex
    bpl free_byte
    jsr span
is_blank:
    jsr pause
    lda bank
    and #$f8
    cmp sector
    bne no_room
    jsr peek
    cmp #$ff
    bne no_room
    jsr advance
    jsr step
    bne is_blank
    clc
    rts
no_room:
    sec
    rts

round_up:
    jsr advance
free_from_here:
    lda place
    and #63
    bne round_up
    ldx #2
here_byte:
    lda place,x
    sta free,x
    dex
    bpl here_byte
    rts

advance:
    inc place
    bne advanced
    inc place+1
    lda place+1
    cmp #$a0
    bne advanced
    lda #$80
    sta place+1
    inc bank
advanced:
    rts

; Writes the byte at `at`. Zero is set if the flash then holds it.
poke:
    ldy #0
    lda (at),y
    cmp #$ff
    beq poked
    php
    sei
    pha
    lda #$37
    sta 1
    lda bank
    jsr $df86           ; set the bank
    pla
    ldx place
    ldy place+1
    jsr $df80           ; write a byte
    lda #$35
    sta 1
    plp
poked:
    jsr peek
    cmp (at),y
    rts

; Leaves Y at zero.
peek:
    php
    sei
    lda bank
    sta $de00
    lda #$37
    sta 1
    ldy #0
    lda (place),y
hide_rom:
    ldx #$35
    stx 1
    plp
    rts

erase:
    php
    sei
    lda #$37
    sta 1
    lda sector
    ldy #$80
    jsr $df83           ; erase a sector
    jmp hide_rom

; Until there is a save, the second sector counts as full.
free:
    .byte 0, $80, 0
sector:
    .byte first_bank+8
newest_sector:
    .byte first_bank+8
start:
    .byte 0, 0, 0
best:
    .byte 0, 0, 0, 0, 0, 0
ceiling:
    .byte $ff, $ff, $ff, $ff, $ff, $ff
has_no_driver:
    .byte 0
frame:
    .byte 0
base:
    .byte 0
depth:
    .byte 0
paused_stack:
    .byte 0, 0, 0, 0, 0, 0, 0, 0
paused_registers:
    .byte 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
