; Unpacks each piece of far memory near by and sends it on by DMA. Before each stream
; are its bank and its page, and after the last is a zero.
    jmp piece
job:
    .byte $0a, 0, 0, <piece_length, >piece_length, <start, >start, 0, 0
job_page:
    .byte 0, 0, 0, 0
send:
    sta job_page+1
    jsr byte
    sta job_page
    jsr unpack
    inc 1
    sty $d702
    lda #>job
    sta $d701
    lda #<job
    sta $d705
    dec 1
piece:
    jsr byte
    tax
    bne send
