#include "net/support/scene.h"

enum { NODES_MAX = 1100, SEED = 1 };

static node nodes[NODES_MAX];
static size_t node_count;

void scene_start(void)
{
    virtual_reset(SEED);
    node_count = 0;
}

void scene_end(void)
{
    for (size_t i = 0; i < node_count; i++)
        node_close(&nodes[i]);
}

node *scene_add(lstep_net_options options, const char *password)
{
    node *added = &nodes[node_count++];
    node_open(added, options, password);
    return added;
}

node *scene_add_plain(void)
{
    return scene_add((lstep_net_options){0}, NULL);
}

static bool is_due(const node *at)
{
    if (at->frame_ms)
        return virtual_now_us() / 1000 % at->frame_ms == 0;
    return at->due_us <= virtual_now_us() || virtual_has_arrived(at->address.port);
}

void scene_run_ms(uint32_t duration_ms)
{
    for (uint32_t ms = 0; ms < duration_ms; ms++) {
        for (node *at = nodes; at < nodes + node_count; at++)
            if (at->net && is_due(at))
                node_pump(at, virtual_now_us());
        virtual_advance(1000);
    }
}

uint32_t scene_run_until(const uint32_t *tally, uint32_t count, uint32_t limit_ms)
{
    uint32_t ms = 0;
    for (; *tally < count && ms < limit_ms; ms++)
        scene_run_ms(1);
    if (*tally != count)
        cr_assert_fail("the tally is %u, not %u, after %u ms", *tally, count, ms);
    return ms;
}

pair scene_add_pair(void)
{
    node *host = scene_add_plain();
    node *dialler = scene_add_plain();
    node_dial(dialler, host);
    scene_run_until(&dialler->connected, 1, 5000);
    return (pair){dialler, host};
}

void scene_set_internet(uint32_t loss_percent)
{
    virtual_set_core(
        (virtual_path){.delay_us = 50000, .jitter_us = 5000, .loss_percent = loss_percent});
}
