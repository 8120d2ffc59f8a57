#include "base/plain.h"

char *plain_text(char *text) {
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at == 0x7f) *at = ' ';
        /* U+0080 to U+009F are controls too. */
        if (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f) at[0] = at[1] = ' ';
    }
    return text;
}
