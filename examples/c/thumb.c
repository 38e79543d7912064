// Firmware with no C library. It ends QEMU with success if the moves win.

#include "wins.h"

// The library has no statics, so there is no memory to set up.
_Noreturn void reset(void) {
    const uint32_t reason = wins() ? 0x20026 : 0x20023;
    for (;;) {
        // Semihosting's SYS_EXIT.
        __asm__ volatile("movs r0, #0x18; mov r1, %0; bkpt 0xab" : : "r"(reason) : "r0", "r1");
    }
}

extern uint8_t stack_top[];
__attribute__((section(".vectors"), used)) static const struct {
    uint8_t *stack;
    void (*reset)(void);
} vectors = {stack_top, reset};
