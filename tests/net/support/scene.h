/* Nodes on the virtual network. Each is pumped only when a datagram has arrived or when it said
 * that it was due, so a wrong due time shows as a stall. */
#ifndef TESTS_NET_SCENE_H
#define TESTS_NET_SCENE_H

#include "net/support/node.h"
#include "net/support/virtual.h"

#include <criterion/criterion.h>

/* Criterion's fixtures. */
void scene_start(void);
void scene_end(void);

node *scene_add(lstep_net_options options, const char *password);
node *scene_add_plain(void);
void scene_run_ms(uint32_t duration_ms);
/* Runs until the tally reaches `count`, and returns the milliseconds that took. */
uint32_t scene_run_until(const uint32_t *tally, uint32_t count, uint32_t limit_ms);

typedef struct pair {
    node *dialler;
    node *host;
} pair;

/* Two connected nodes. */
pair scene_add_pair(void);

/* A round trip of 100 ms, give or take 10. */
void scene_set_internet(uint32_t loss_percent);

#define SCENE_SUITE(name) TestSuite(name, .init = scene_start, .fini = scene_end)

#endif
