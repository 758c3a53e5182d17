/* A record says where one peer of a match can be reached. The invite's key signs it, so a joiner
 * need not trust the service that kept it. */
#ifndef LSTEP_RENDEZVOUS_RECORD_H
#define LSTEP_RENDEZVOUS_RECORD_H

#include "base/invite.h"

enum { LSTEP_RECORD_BYTES_MAX = 270 };

typedef struct lstep_signed_record {
    size_t size;
    uint8_t data[LSTEP_RECORD_BYTES_MAX];
} lstep_signed_record;

typedef struct lstep_record_fields {
    uint64_t epoch;
    bool coordinates;
    lstep_destination where;
} lstep_record_fields;

void lstep_record_sign(lstep_signed_record *record, const lstep_record_fields *fields,
                       const lstep_key *seed);
/* False unless it is sound and signed for that invite. */
bool lstep_record_open(lstep_bytes record, const lstep_invite_id *id, lstep_record_fields *fields);
/* Whether joiners should try `a` before `b`. Both must have been opened once. */
bool lstep_record_precedes(lstep_bytes a, lstep_bytes b);

#endif
