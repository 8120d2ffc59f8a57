/* Standard error. Descriptor 2 is written only while it is a terminal, or the file that it was when
 * the agent was loaded: a game that has closed it may since have opened a file of its own there. */
#pragma once

#include <stddef.h>

/* Takes the file that descriptor 2 is now for standard error. */
void warning_find_stream(void);
/* The agent's own threads cannot reach the game's descriptors. This starts one that can, and that
 * sleeps until they have something to say. */
void voice_start(void);
/* Each returns once the line is written. The second is for the agent's own threads. */
void voice_write(const char *line);
void voice_relay(const char *line);
