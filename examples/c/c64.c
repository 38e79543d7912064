// A C64 program. It turns the border green if the moves win, and red if not.

#include "wins.h"

#define BORDER (*(volatile uint8_t *)0xd020)

void main(void) {
    BORDER = wins() ? 5 : 2;
}
