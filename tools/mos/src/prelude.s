; Comes before every assembly file.

.irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
.zeropage __rc\n
.endr

; A function in a section of its own, which the linker drops if nothing calls it.
.macro routine name
.section .text.\name,"ax",@progbits
.globl \name
.type \name,@function
\name:
.endm

; Gives the function its size, for profiles.
.macro end_routine name
.size \name, .-\name
.endm
