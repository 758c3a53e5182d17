/* Putting bytes together from chunks, against a digest, and finding out who sent wrong ones.
 *
 * A digest judges only the whole. If several peers served a whole that is wrong, it is taken again
 * from one alone, and the right bytes then show whose part differed. */
#ifndef LSTEP_PROTOCOL_REPLICATION_ASSEMBLY_H
#define LSTEP_PROTOCOL_REPLICATION_ASSEMBLY_H

#include "protocol/replication/owner.h"

enum { LSTEP_SPANS_MAX = 8 };

/* What one peer served in a row. */
typedef struct lstep_span {
    lstep_peer_address server; /* No peer, if it stands for several. */
    uint64_t end;
    uint64_t checksum;
    uint64_t later_checksum; /* Of the same span in the present attempt. */
} lstep_span;

typedef struct lstep_spans {
    lstep_span items[LSTEP_SPANS_MAX];
    size_t count;
} lstep_spans;

typedef struct lstep_assembly {
    lstep_blob *blob; /* Null if there is none. It has its digest once it is whole. */
    lstep_digest digest;
    uint64_t offset;
    lstep_hasher hasher;
    lstep_spans spans;
    lstep_spans suspects; /* Those of an attempt that went wrong. */
} lstep_assembly;

static inline bool lstep_assembly_is_whole(const lstep_assembly *assembly)
{
    return assembly->blob && assembly->blob->has_digest;
}

/* Whether a peer has served wrong bytes to this one. */
bool lstep_is_shunned(const lstep_replication *replication, lstep_peer peer);

/* Where a server is to begin. */
uint64_t lstep_assembly_offset_for(lstep_assembly *assembly, lstep_peer server);
/* False if the chunk, or the whole that it ends, is wrong. The assembly then starts again. */
bool lstep_assembly_add(lstep_replication *replication, lstep_assembly *assembly,
                        const lstep_peer_address *server, const lstep_chunk_packet *chunk);

#endif
