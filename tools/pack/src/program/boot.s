; The first file of a disk. It loads over the CHROUT vector, so it starts when
; BASIC prints READY. Commodore's ROMs and Open ROMs both call STOP while they
; load, and both have it at $F6ED. The other vectors rest until RESTOR.
    .byte <boot, >boot, $ed, $f6, $3e, $f1, $2f, $f3, $66, $fe, $a5, $f4, $ed, $f5
boot:
    jsr $ff8a           ; RESTOR
    lda #0
    jsr $ff90           ; SETMSG: quiet
    lda #1
    ldx $ba             ; the drive that loaded this file
    tay
    jsr $ffba           ; SETLFS
    lda #name_length
    ldx #<name
    ldy #>name
    jsr $ffbd           ; SETNAM
    lda #0
    jsr $ffd5           ; LOAD
    bcs failed
    jmp entry
failed:
    lda #2              ; a red border
    sta $d020
    bne failed
name:
