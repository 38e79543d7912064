; Runs rules in the ROMH of an EasyFlash's banks; `Banks` in the compiler has the contract.
; The KERNAL is in view with them, so interrupts come through its vectors.
enter_bank:
    sta $de00
    lda #$36
    sta 1
    pla
    plp
    jsr go_to_rules
    lda #$35
    sta 1
    rts
switch_bank:
    sta $de00
    pla
    plp
go_to_rules:
    jmp $ffff

take_vectors:
    lda #<through_kernal
    sta $0314
    lda #>through_kernal
    sta $0315
    lda #<ignore
    sta $0318
    lda #>ignore
    sta $0319
    rts

; The KERNAL has pushed the registers.
through_kernal:
    pla
    tay
    pla
    tax
    pla
    jmp interrupt
