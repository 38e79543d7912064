; Saves in files. Those with a checkpoint have two slots of their own, named by their
; size: no file can be too long to load.

recall:
    jsr load_newest
    bcc recalled
    jsr load_mark       ; which also stops the drive's light blinking
    jmp start_afresh

store:
    jsr load_mark
    bcs not_stored
    jsr seal_for_slot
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
    jmp read_back
not_stored:
    lda #FAILED
recalled:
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
    bcs recalled
    jmp check

name_slot:
    ldx slot
    lda slot_names,x
    tax
    jmp choose_file
