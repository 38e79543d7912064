; The first file of a disk. It ends on the CHROUT vector, so it starts when BASIC
; prints READY. The vectors of LOAD and SAVE come later, and keep a cartridge's hooks.
boot:
    lda #$ca
    sta $0326
    lda #$f1
    sta $0327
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
