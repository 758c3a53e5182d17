/* An invite as text: 150 bits in Crockford's base 32. They are 2 of version, 96 of ID, 40 of secret
 * and 12 of checksum. */
#ifndef LSTEP_RENDEZVOUS_INVITE_CODE_H
#define LSTEP_RENDEZVOUS_INVITE_CODE_H

#include "base/failure.h"
#include "base/invite.h"

void lstep_invite_make(lstep_invite *invite, lstep_invite_key *key);
lstep_invite_id lstep_invite_id_of(const lstep_key *signing_key);

void lstep_invite_write(const lstep_invite *invite, char code[LSTEP_INVITE_MAX + 1]);
/* Fails as lstep_check_invite() does. */
lstep_result lstep_invite_read(const char *text, lstep_invite *invite, lstep_failure *failure);

#endif
