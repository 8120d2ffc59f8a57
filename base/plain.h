/* Text from a game or a person, on its way to a terminal. */
#pragma once

/* Puts a space for each control character, which a terminal would act on. Returns `text`. */
char *plain_text(char *text);
