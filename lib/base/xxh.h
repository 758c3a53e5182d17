/* xxHash, compiled in from its header. */
#ifndef LSTEP_BASE_XXH_H
#define LSTEP_BASE_XXH_H

#define XXH_INLINE_ALL
/* Its forced inlining does not compile under gcc -Og, and gains nothing at -O2. */
#define XXH_NO_INLINE_HINTS 1
#include <xxhash.h>

#endif
