; Brings rules from the MEGA65's far memory to a window in RAM; `Banks` in the compiler has
; the contract. A bank's number is its address over 2,048.
enter_bank:
switch_bank:
    cmp shown_bank
    beq is_shown
    sta shown_bank
    asl a
    asl a
    asl a
    sta rules_from+1
    lda shown_bank
    lsr a
    lsr a
    lsr a
    lsr a
    lsr a
    sta rules_from+2
    lda 1
    pha
    lda #$35
    sta 1
    lda #0
    sta $d702
    lda #>rules_job
    sta $d701
    lda #<rules_job
    sta $d705
    pla
    sta 1
is_shown:
    pla
    plp
go_to_rules:
    jmp $ffff

shown_bank:
    .byte 0
rules_job:
    .byte $0a, $80, 0, $81, 0, $85, 1, $06, 0, 0, <window_bytes, >window_bytes
rules_from:
    .byte 0, 0, 0, <window, >window, 0, 0, 0
