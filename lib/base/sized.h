/* Public structs that start with `size`, as built against an older or a newer header. */
#ifndef LSTEP_BASE_SIZED_H
#define LSTEP_BASE_SIZED_H

#include "base/failure.h"

/* Copies the caller's struct into ours, padding a shorter one with zeros. Refuses null, an unset
 * size, and a longer struct with a nonzero tail. `type` names it in the failure. */
lstep_result lstep_sized_read(void *ours, size_t our_size, const void *theirs, const char *type,
                              lstep_failure *failure);

/* Refuses a nonzero `reserved` field, so that a later release can give it a meaning. */
lstep_result lstep_sized_check_reserved(uint32_t reserved, const char *type,
                                        lstep_failure *failure);

/* Checks a struct that is about to be filled. */
lstep_result lstep_sized_check(const void *theirs, const char *type, lstep_failure *failure);

/* Fills the caller's struct as far as its size goes, and keeps that size. */
lstep_result lstep_sized_write(void *theirs, const void *ours, size_t our_size, const char *type,
                               lstep_failure *failure);

#endif
