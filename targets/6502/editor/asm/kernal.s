; Files and commands, through the KERNAL. Each routine takes `editor_name`, and returns the
; number in the drive's status, or NO_DRIVE.

.set NO_DRIVE, 0xff
.set BUFFER_PAGES, 4
.set DATA, 2                            ; channels. Open ROMs wants each file numbered as its channel.
.set COMMANDS, 15

.set STATUS, 0x90                       ; the KERNAL's variables
.set OPEN_FILES, 0x98
.set LAST_DRIVE, 0xba
.set POINTER, 0xfb
.set NMI_HOOK, 0x0318

.set SETMSG, 0xff90
.set SECOND, 0xff93
.set UNLSN, 0xffae
.set LISTEN, 0xffb1
.set SETLFS, 0xffba
.set SETNAM, 0xffbd
.set OPEN, 0xffc0
.set CHKIN, 0xffc6
.set CLRCHN, 0xffcc
.set CHRIN, 0xffcf
.set SAVE, 0xffd8

.section .bss.editor_kernal,"aw",@nobits
.globl editor_name, editor_name_length, editor_length, editor_drive
editor_name:        .zero 32
editor_name_length: .zero 1
editor_length:      .zero 2
editor_drive:       .zero 1
sprites:            .zero 1
number:             .zero 1
digits:             .zero 1
zero_page:          .zero STATUS

.section .init.70,"ax",@progbits
        lda LAST_DRIVE
        cmp #8
        bcs 1f
        lda #8
1:      sta editor_drive
        lda #mos16lo(ignore)            ; RESTORE must not lead back to BASIC
        sta NMI_HOOK
        lda #mos16hi(ignore)
        sta NMI_HOOK+1

; editor_read(buffer: *mut u8) reads at most BUFFER_PAGES, and sets `editor_length`. LOAD has no limit.
routine editor_read
        lda __rc2
        sta 2f+1
        lda __rc3
        sta 2f+2
        lda #0
        sta editor_length
        sta editor_length+1
        jsr enter
        lda #DATA
        jsr open
        bcs no_drive
1:      jsr CHRIN
        ldx editor_length
2:      sta 0xffff,x
        inc editor_length
        bne 3f
        inc 2b+2
        inc editor_length+1
        lda editor_length+1
        cmp #BUFFER_PAGES
        beq 4f
3:      lda STATUS
        beq 1b
4:      jsr CLRCHN
        lda editor_drive                ; Open ROMs' CLOSE does not reach the drive
        jsr LISTEN
        lda #0xe0|DATA
        jsr SECOND
        jsr UNLSN
        jmp ask_status

no_drive:
        lda #NO_DRIVE
        sta number
        jmp leave

; editor_write(contents: *const u8) saves `editor_length` bytes. A good status does not prove that it did.
.globl editor_write
editor_write:
        lda __rc2
        sta POINTER
        lda __rc3
        sta POINTER+1
        jsr enter
        lda #0
        jsr choose
        lda POINTER
        clc
        adc editor_length
        tax
        lda POINTER+1
        adc editor_length+1
        tay
        lda #POINTER
        jsr SAVE
        bcs no_drive
ask_status:
        lda #0
        sta editor_name_length
        beq 1f

; editor_command()
.globl editor_command
editor_command:
        jsr enter
1:      lda #COMMANDS
        jsr open
        bcs no_drive
        lda #0
        sta number
        sta digits
2:      jsr CHRIN
        ldx digits
        cpx #2
        bcs 3f
        and #15
        sta POINTER
        lda number                      ; ten times that, and the digit
        asl
        asl
        adc number
        asl
        adc POINTER
        sta number
3:      inc digits
        bmi 4f
        lda STATUS
        beq 2b
4:      jsr CLRCHN
        lda digits
        cmp #2
        bcc no_drive
leave:
        sei
        lda #0x35
        sta __port
        ldx #STATUS-1
1:      lda zero_page,x
        sta 0,x
        dex
        cpx #1
        bne 1b
        stx __vic+0x19
        stx __vic+0x1a
        lda #0x7f
        sta __cia1+0x0d
        bit __cia1+0x0d
        lda sprites
        sta __vic+0x15
        lda number
        cli
        rts

; Sprites would upset the bus, and a cartridge's routines may use BASIC's zero page.
enter:
        sei
        lda __vic+0x15
        sta sprites
        ldx #STATUS-1
1:      lda 0,x
        sta zero_page,x
        dex
        bne 1b
        stx __vic+0x1a
        stx __vic+0x15
        lda #0x36
        sta __port
        txa
        jmp SETMSG                      ; quiet

; Opens the channel in A for input. Carry is set if no drive answers.
open:
        sta number
        jsr choose
        jsr OPEN
        bcs 1f
        ldx number
        jmp CHKIN
1:      rts

; The KERNAL is made to forget its files: to close the channel of commands would close them all.
choose:
        tay
        ldx editor_drive
        jsr SETLFS
        lda #0
        sta STATUS
        sta OPEN_FILES
        lda editor_name_length
        ldx #mos16lo(editor_name)
        ldy #mos16hi(editor_name)
        jmp SETNAM

ignore: rti
end_routine editor_read
