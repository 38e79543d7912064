; Saves in two files in turn, so the newest is never being written. Those with a
; checkpoint have two of their own, named by their size: no file can be too long to load.

recall:
    lda #files-1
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
    bmi nothing_saved
    sta slot
    jsr load_slot
    bcc recalled
nothing_saved:
    jsr load_mark       ; which also stops the drive's light blinking
    jmp start_afresh

store:
    jsr load_mark
    bcs not_stored
    jsr seal
    lda newest
    and #1
    eor #1
    ldx has_checkpoint
    beq chosen
    ora #2
chosen:
    sta slot
    jsr name_slot
    jsr span
    lda at
    sta file
    clc
    adc left
    sta file_end
    lda at+1
    sta file+1
    adc left+1
    sta file_end+1
    jsr save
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
recalled:
    rts
not_read:
    jsr start_afresh
not_stored:
    lda #FAILED

; The KERNAL cannot share its time.
pause:
    rts

; Only this game's disk has that file.
load_mark:
    ldx #mark_name
    jsr choose_file
    lda #<file_end
    ldx #>file_end
    jmp load

; Carry is clear if the slot's file is a whole record.
load_slot:
    jsr name_slot
    lda #0
    sta record
    lda #<record
    ldx #>record
    jsr load
    bcs pause
    jmp check

name_slot:
    ldx slot
    lda slot_names,x
    tax
    jmp choose_file
slot:
    .byte 0
newest:
    .byte $ff
