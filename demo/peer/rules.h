/* The host's flags that hold for the whole match. They travel as the match's settings. */
#ifndef PEER_RULES_H
#define PEER_RULES_H

#include "options.h"

typedef struct rules {
    lstep_mode mode;
    uint32_t slice_ms;
    uint32_t turn_us;
    uint64_t turns; /* UNSET if the match is played to its end. */
} rules;

/* The rules that a host's flags ask for, on top of a resumed match's if `saved` is not null.
 * Says why if they cannot be had, and returns false. */
bool rules_choose(rules *chosen, const options *given, const rules *saved);

lstep_result rules_publish(const rules *chosen, lstep_session *session);

/* Returns false unless the match has settings that rules_publish() made. */
bool rules_fetch(rules *found, lstep_session *session);

#endif
