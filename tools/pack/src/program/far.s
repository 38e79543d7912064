; Unpacks each piece of far memory near by and sends it on by DMA.
    jmp piece
job:
    .byte $0a, 0, 0, <piece_length, >piece_length, <start, >start, 0, 0
job_page:
    .byte >far_start, far_bank, 0, 0
piece:
    jsr unpack
    inc 1
    sty $d702
    lda #>job
    sta $d701
    lda #<job
    sta $d705
    dec 1
    lda job_page
    clc
    adc #>piece_length
    sta job_page
    cmp #>far_end
    bne piece
