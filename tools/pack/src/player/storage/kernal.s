; Loads and saves through the KERNAL. The game has taken its variables and vectors, so
; they are kept from the start, with any cartridge's hooks, and swapped in for each file.
NAME_BYTES = 13

keep_kernal:
    lda #$7f
    sta $dc0d
    bit $dc0d
    ldx #0
keep_byte:
    lda 0,x
    sta kernal,x
    lda $200,x
    sta kernal+$100,x
    lda $300,x
    sta kernal+$200,x
    inx
    bne keep_byte
    lda $ba
    cmp #8
    bcc kept
    sta drive
kept:
    rts

; Takes the name that is X bytes into `names`.
choose_file:
    ldy #0
name_byte:
    lda names,x
    sta name+3,y
    inx
    iny
    cpy #NAME_BYTES
    bne name_byte
    rts

; Loads the file at the address in A and X. Carry is set if it cannot.
load:
    sta file
    stx file+1
    jsr enter_kernal
    lda #NAME_BYTES+2
    ldx #<name+1
    ldy #>name+1
    jsr $ffbd           ; SETNAM
    lda #0
    ldx file
    ldy file+1
    jsr $ffd5           ; LOAD
    jmp leave_kernal

; Saves from `file` up to `file_end`. A clear carry does not mean that it did.
save:
    jsr enter_kernal
    lda #NAME_BYTES+3
    ldx #<name
    ldy #>name
    jsr $ffbd           ; SETNAM
    lda file
    sta $fb
    lda file+1
    sta $fc
    lda #$fb
    ldx file_end
    ldy file_end+1
    jsr $ffd8           ; SAVE
leave_kernal:
    sei
    ror has_failed
    lda #$35
    sta 1
    jsr swap
    jsr unlock_restore
    lda #$7f
    sta $dc0d
    bit $dc0d
    lda #$ff
    sta $dc00
    lda sprites
    sta $d015
    lda #15
    sta $d418
    lda interrupts
    sta $d01a
    asl has_failed
    cli
    rts

; Sprites would upset the bus, and a note would hang.
enter_kernal:
    sei
    lda $d01a
    sta interrupts
    lda $d015
    sta sprites
    lda #0
    sta $d01a
    sta $d015
    sta $d418
    jsr lock_restore
    jsr swap
    lda #$36
    sta 1
    lda #0
    jsr $ff90           ; SETMSG: quiet
    lda #1
    ldx drive
    ldy #0
    jmp $ffba           ; SETLFS

swap:
    ldx #0
swap_byte:
    cpx #2
    bcc past_port
    lda 0,x
    ldy kernal,x
    sta kernal,x
    tya
    sta 0,x
past_port:
    lda $200,x
    ldy kernal+$100,x
    sta kernal+$100,x
    tya
    sta $200,x
    lda $300,x
    ldy kernal+$200,x
    sta kernal+$200,x
    tya
    sta $300,x
    inx
    bne swap_byte
    rts

drive:
    .byte 8
file:
    .byte 0, 0
file_end:
    .byte 0, 0
has_failed:
    .byte 0
sprites:
    .byte 0
interrupts:
    .byte 0
; Naming drive 0 every time keeps clear of the 1541's fault in replacing a file.
name:
    .byte $40, $30, $3a, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0
