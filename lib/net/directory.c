#include "net/directory.h"

#include "net/path.h"
#include "net/search.h"

enum { MEMBER_PERMIT_US = 600000000 };

static void tell_links(lstep_net *net, const lstep_key *key, const lstep_addresses *addresses)
{
    for (uint32_t i = 0; i < net->slot_count; i++) {
        lstep_connection *link = net->slots[i].link;
        if (!link || !lstep_same_key(&link->handshake.remote_key, key))
            continue;
        const bool knew_any = link->search.candidates.count > 0;
        if (!lstep_search_learn(&link->search, addresses))
            continue;
        net->paths_changed = true;
        if (knew_any || link->search.is_on)
            lstep_path_reconsider(net, link);
    }
}

void lstep_net_learn(lstep_net *net, const lstep_key *key, const lstep_addresses *addresses)
{
    lstep_internet_permit(&net->internet, addresses, MEMBER_PERMIT_US);
    tell_links(net, key, addresses);
}

void lstep_receive_introduction(lstep_net *net, const lstep_key *from,
                                const lstep_introduction *introduction, lstep_addresses addresses,
                                bool is_by_service)
{
    lstep_addresses all = {0};
    (void)lstep_addresses_unpack(introduction->addresses, &all);
    for (size_t i = 0; i < addresses.count; i++)
        lstep_addresses_add(&all, addresses.items[i]);
    if (introduction->is_answer) {
        lstep_search_take_answer(net, from, introduction->token, &all);
    } else {
        lstep_search_answer(net, from, introduction, &all, is_by_service);
        tell_links(net, from, &all);
    }
}

void lstep_net_take_introduction(lstep_net *net, const lstep_key *from,
                                 const lstep_introduction *introduction,
                                 const lstep_addresses *known)
{
    lstep_receive_introduction(net, from, introduction, *known, false);
}

void lstep_links_follow_own_addresses(lstep_net *net)
{
    if (!net->internet.has_moved)
        return;
    net->internet.has_moved = false;
    for (uint32_t i = 0; i < net->slot_count; i++)
        if (net->slots[i].link)
            lstep_path_reconsider(net, net->slots[i].link);
}

void lstep_net_list_paths(lstep_net *net, lstep_link_paths *paths)
{
    if (!net->paths_changed || !LSTEP_RESERVE(net->allocator, *paths, net->live_count))
        return;
    net->paths_changed = false;
    paths->count = 0;
    for (uint32_t i = 0; i < net->slot_count; i++) {
        const lstep_connection *link = net->slots[i].link;
        if (link && link->state == LSTEP_LINK_OPEN && link->path.state != LSTEP_PATH_FAILED)
            paths->items[paths->count++] = (lstep_link_path){
                link->handshake.remote_key, lstep_path_kind_of(link, &link->path.route),
                link->path.route.address};
    }
}
