#include "net/discovery.h"
#include "net/support/scene.h"
#include "net/support/stranger.h"

#include <stdio.h>
#include <string.h>

SCENE_SUITE(discovery);

static const lstep_listing orbit = {.match_id = 7,
                                    .peer_count = 3,
                                    .free_sides = 2,
                                    .started = 1,
                                    .name = "Zoë's",
                                    .game = "orbit"};

static lstep_browser *open_browser(const char *game)
{
    const lstep_browser_config config = {
        .size = sizeof config, .game = game, .address = "127.0.0.1"};
    lstep_browser *browser = NULL;
    cr_assert_eq(lstep_browser_open(&config, &browser), LSTEP_OK);
    return browser;
}

static size_t browse_ms(lstep_browser *browser, uint32_t duration_ms, node **nodes, size_t count)
{
    for (uint32_t ms = 0; ms < duration_ms; ms += 10) {
        lstep_browser_poll(browser);
        for (size_t i = 0; i < count; i++)
            node_pump(nodes[i], virtual_now_us());
        virtual_advance(10000);
    }
    return lstep_browser_poll(browser);
}

static bool is_at(const lstep_listing *listing, const node *host)
{
    char address[sizeof listing->address];
    lstep_address_text(&host->address, address);
    return strcmp(listing->address, address) == 0;
}

Test(discovery, sixteen_hosts_on_one_machine_are_listed)
{
    node *hosts[LSTEP_DISCOVERY_PORTS];
    lstep_listing listing = orbit;
    for (size_t i = 0; i < LSTEP_COUNT_OF(hosts); i++, listing.match_id++) {
        hosts[i] = scene_add((lstep_net_options){0}, i == 1 ? "secret" : NULL);
        (void)snprintf(listing.game, sizeof listing.game, i == 15 ? "chess" : "orbit");
        cr_assert_eq(lstep_net_announce(hosts[i]->net, &listing, NULL), LSTEP_OK);
    }
    lstep_failure failure;
    cr_assert_eq(lstep_net_announce(scene_add_plain()->net, &listing, &failure), LSTEP_ERR_NET);
    cr_assert(strstr(failure.text, "28770 to 28785"));

    lstep_browser *all = open_browser(NULL);
    cr_assert_eq(browse_ms(all, 10, hosts, 16), 16);
    for (size_t i = 0; i < LSTEP_COUNT_OF(hosts); i++) {
        const lstep_listing *found = lstep_browser_match(all, i);
        cr_assert(is_at(found, hosts[i]) && found->match_id == 7 + i && found->compatible);
        cr_assert(found->peer_count == 3 && found->free_sides == 2 && found->started);
        cr_assert_eq(found->needs_password, i == 1);
        cr_assert_str_eq(found->name, "Zoë's");
    }
    cr_assert_null(lstep_browser_match(all, 16));
    lstep_browser *chess = open_browser("chess");
    cr_assert_eq(browse_ms(chess, 10, hosts, 16), 1);
    cr_assert(is_at(lstep_browser_match(chess, 0), hosts[15]));
    lstep_browser_close(all);
    lstep_browser_close(chess);
}

Test(discovery, a_listing_follows_a_failover_and_goes_with_its_match)
{
    node *peers[] = {scene_add_plain(), scene_add_plain()};
    lstep_browser *browser = open_browser(NULL);
    lstep_net_announce(peers[0]->net, &orbit, NULL);
    cr_assert_eq(browse_ms(browser, 100, peers, 2), 1);
    cr_assert(is_at(lstep_browser_match(browser, 0), peers[0]));

    lstep_net_announce(peers[0]->net, NULL, NULL);
    lstep_net_announce(peers[1]->net, &orbit, NULL);
    for (int i = 0; i < 10; i++)
        cr_assert_eq(browse_ms(browser, 100, peers, 2), 1);
    cr_assert(is_at(lstep_browser_match(browser, 0), peers[1]));

    lstep_net_announce(peers[1]->net, NULL, NULL);
    cr_assert_eq(browse_ms(browser, 2600, peers, 2), 0);
    lstep_browser_close(browser);
}

Test(discovery, two_hosts_that_resume_one_save_are_both_listed)
{
    node *hosts[] = {scene_add_plain(), scene_add_plain()};
    lstep_listing twin = orbit;
    strcpy(twin.name, "Max's");
    lstep_net_announce(hosts[0]->net, &orbit, NULL);
    lstep_net_announce(hosts[1]->net, &twin, NULL);
    lstep_browser *browser = open_browser(NULL);
    cr_assert_eq(browse_ms(browser, 3000, hosts, 2), 2);
    lstep_browser_close(browser);
}

Test(discovery, an_answer_is_no_longer_than_its_question)
{
    node *host = scene_add_plain();
    lstep_listing longest = orbit;
    memset(longest.name, 'n', LSTEP_NAME_MAX);
    memset(longest.game, 'g', LSTEP_NAME_MAX);
    lstep_net_announce(host->net, &longest, NULL);
    lstep_datagram question;
    lstep_write_question(&question, 1);
    for (size_t size = 1; size <= question.size; size++) {
        virtual_inject(host->address, LSTEP_DISCOVERY_PORT, (lstep_bytes){question.data, size});
        node_pump(host, virtual_now_us());
    }
    cr_assert_eq(node_stats(host).packets_sent, 1);
    cr_assert_eq(node_stats(host).bytes_sent, question.size + 28);
    cr_assert_eq(node_stats(host).packets_rejected, question.size - 1);
}

Test(discovery, answers_that_are_cut_unasked_for_or_not_plain_text_are_refused)
{
    lstep_datagram answer;
    lstep_listing read;
    lstep_write_answer(&answer, 1, &orbit);
    cr_assert(lstep_read_answer(lstep_datagram_bytes(&answer), 1, &read));
    cr_assert_not(lstep_read_answer(lstep_datagram_bytes(&answer), 2, &read));
    for (size_t size = 0; size < answer.size; size++)
        cr_assert_not(lstep_read_answer((lstep_bytes){answer.data, size}, 1, &read));

    answer.data[13]++; /* The protocol version. */
    cr_assert(lstep_read_answer(lstep_datagram_bytes(&answer), 1, &read) && !read.compatible);
    answer.data[answer.size - 1] = '\033';
    cr_assert_not(lstep_read_answer(lstep_datagram_bytes(&answer), 1, &read));
}

Test(discovery, bad_arguments_are_errors)
{
    lstep_browser *browser = NULL;
    const lstep_browser_config named = {.size = sizeof named, .address = "localhost"};
    cr_assert_eq(lstep_browser_open(&named, &browser), LSTEP_ERR_ARGUMENT);
    cr_assert_eq(lstep_browser_open(&(lstep_browser_config){0}, &browser), LSTEP_ERR_ARGUMENT);
    const lstep_browser_config later = {.size = sizeof later, .reserved = 1};
    cr_assert_eq(lstep_browser_open(&later, &browser), LSTEP_ERR_ARGUMENT);
    cr_assert_eq(lstep_browser_open(NULL, NULL), LSTEP_ERR_ARGUMENT);
    cr_assert(!browser && lstep_browser_poll(NULL) == 0 && !lstep_browser_match(NULL, 0));
    cr_assert_eq(lstep_make_identity(NULL), LSTEP_ERR_ARGUMENT);
}
