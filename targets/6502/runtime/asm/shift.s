; Shifts and rotations by a count that is not a constant. Each is a loop around
; one step; `step` names the macro that moves the value by one bit.

; A by X.
.macro shift8 name, step
routine \name
        cpx #0
        beq 2f
1:      \step
        dex
        bne 1b
2:      rts
end_routine \name
.endm

; A/X by __rc2, or A/X/__rc2/__rc3 by __rc4. X's byte is in __rc5 meanwhile.
.macro shift_wide name, step, count
routine \name
        ldy \count
        beq 2f
        stx __rc5
1:      \step
        dey
        bne 1b
        ldx __rc5
2:      rts
end_routine \name
.endm

; Copies bit 7 of `byte` to the carry.
.macro carry_from_top byte
        ldx \byte
        cpx #0x80
.endm

; Copies bit 0 of A to the carry.
.macro carry_from_bottom
        pha
        lsr
        pla
.endm

.macro left8
        asl
.endm
.macro right8
        lsr
.endm
.macro signed8
        cmp #0x80
        ror
.endm
.macro rotate_left8
        cmp #0x80
        rol
.endm
.macro rotate_right8
        carry_from_bottom
        ror
.endm

.macro left16
        asl
        rol __rc5
.endm
.macro right16
        lsr __rc5
        ror
.endm
.macro signed16
        carry_from_top __rc5
        ror __rc5
        ror
.endm
.macro rotate_left16
        carry_from_top __rc5
        rol
        rol __rc5
.endm
.macro rotate_right16
        carry_from_bottom
        ror __rc5
        ror
.endm

.macro carry_left32
        rol
        rol __rc5
        rol __rc2
        rol __rc3
.endm
.macro carry_right32
        ror __rc3
        ror __rc2
        ror __rc5
        ror
.endm
.macro left32
        clc
        carry_left32
.endm
.macro right32
        clc
        carry_right32
.endm
.macro signed32
        carry_from_top __rc3
        carry_right32
.endm
.macro rotate_left32
        carry_from_top __rc3
        carry_left32
.endm
.macro rotate_right32
        carry_from_bottom
        carry_right32
.endm

shift8 __ashlqi3, left8
shift8 __lshrqi3, right8
shift8 __ashrqi3, signed8
shift8 __rotlqi3, rotate_left8
shift8 __rotrqi3, rotate_right8
shift_wide __ashlhi3, left16, __rc2
shift_wide __lshrhi3, right16, __rc2
shift_wide __ashrhi3, signed16, __rc2
shift_wide __rotlhi3, rotate_left16, __rc2
shift_wide __rotrhi3, rotate_right16, __rc2
shift_wide __ashlsi3, left32, __rc4
shift_wide __lshrsi3, right32, __rc4
shift_wide __ashrsi3, signed32, __rc4
shift_wide __rotlsi3, rotate_left32, __rc4
shift_wide __rotrsi3, rotate_right32, __rc4
