/* Finding the digest of a snapshot or of content, a slice in each step, so that no turn waits. */
#ifndef LSTEP_PROTOCOL_REPLICATION_NAMING_H
#define LSTEP_PROTOCOL_REPLICATION_NAMING_H

#include "protocol/replication/owner.h"

typedef struct lstep_naming {
    lstep_blob *blob; /* The one being hashed; or null. */
    size_t offset;
    lstep_hasher hasher;
} lstep_naming;

/* Whether the blob has its digest. If not, ask again in a moment. Accepts null, which needs none.
 */
bool lstep_name(lstep_replication *replication, lstep_blob *blob);
void lstep_naming_step(lstep_replication *replication);

#endif
