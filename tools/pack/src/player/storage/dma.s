; Copies `count` bytes from `far` in the bank of assets, to the address in A and X.
read:
    sta job_to
    stx job_to+1
    lda far
    sta job_from
    lda far+1
    sta job_from+1
    lda count
    sta job_count
    lda count+1
    sta job_count+1
    lda #>job
    ldx 1
    ldy #$35
    sty 1
    ldy #0
    sty $d702
    sta $d701
    lda #<job
    sta $d705
    stx 1
    rts

job:
    .byte $0a, $80, 0, $81, 0, $85, 1, $06, 0, 0
job_count:
    .byte 0, 0
job_from:
    .byte 0, 0, far_bank
job_to:
    .byte 0, 0, 0, 0, 0
