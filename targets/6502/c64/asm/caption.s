; A multicolour bitmap has no room for letters, so the interrupt comes early and
; shows the caption's row in hires. That row's first line looks the same in both
; modes, so the change may fall anywhere on it.

.set CAPTION_LINE, 243
.set FIRST_BLANK_LINE, 251

routine commodore_before_frame
        lda __vic+0x16
        and #0x10
        beq 2f
        lda __vic+0x11
        and #0x20
        beq 2f
        ldx #0xc8
        lda #CAPTION_LINE-1
1:      cmp __vic+0x12
        bcc 3f
        bit __vic+0x11
        bpl 1b
2:      rts
3:      stx __vic+0x16
        stx c64_is_split
        rts
end_routine commodore_before_frame

routine commodore_after_frame
        lda c64_is_split
        beq 3f
1:      lda __vic+0x12
        cmp #FIRST_BLANK_LINE
        bcs 2f
        cmp #CAPTION_LINE
        bcs 1b
2:      lda #0xd8
        sta __vic+0x16
        lda #0
        sta c64_is_split
3:      rts
end_routine commodore_after_frame

.section .bss.c64_caption,"aw",@nobits
c64_is_split: .zero 1
