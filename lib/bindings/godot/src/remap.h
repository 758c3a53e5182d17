/* LockstepRemap. */
#ifndef GODOT_REMAP_H
#define GODOT_REMAP_H

#include "classes.h"

/* Makes one that outlives the event which the table came with. It is null if memory runs out. */
void make_remap_copy(variant *made, const lstep_remap *table);

#endif
