; The engine's undo ring in far memory, through the 45GS02's pointers of 32 bits. Z stays zero.

.set FLAT, 0xea                         ; before an instruction, it widens that one's pointer
.set LDA_INDIRECT_Z, 0xb2
.set STA_INDIRECT_Z, 0x92

; The offset is in __rc2 and __rc3.
.macro far opcode
        ldx #mos16lo(__undo_bank)
        stx __rc4
        ldx #0
        stx __rc5
        .byte FLAT, \opcode, __rc2
        rts
.endm

; bytecell_undo_read(at: *mut u8) -> u8
routine bytecell_undo_read
        far LDA_INDIRECT_Z
end_routine bytecell_undo_read

; bytecell_undo_write(at: *mut u8, value: u8)
routine bytecell_undo_write
        far STA_INDIRECT_Z
end_routine bytecell_undo_write
