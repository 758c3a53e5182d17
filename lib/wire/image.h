/* A whole match state as bytes, for joiners and checkpoints. */
#ifndef LSTEP_WIRE_IMAGE_H
#define LSTEP_WIRE_IMAGE_H

#include "match/match.h"

/* Leaves the match as it is. Null when memory runs out. */
lstep_blob *lstep_image_make(lstep_match *match);

/* Replaces `match`, whose allocator is set; a failure leaves it as it was. */
lstep_result lstep_image_load(lstep_match *match, lstep_bytes image);

#endif
