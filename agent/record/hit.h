/* What the rest of the agent needs of gs_hit_any. */
#pragma once

/* In a forked child, whose one thread must stop writing into its parent's rings. */
void hit_forget_rings(void);
