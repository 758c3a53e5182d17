/* Who flies each ship, and in which colour. */
#include "screens/screens.h"

colour ship_colour(int ship)
{
    static const colour colours[SHIPS_MAX] = {0xFF58C8FFU, 0xFFFF7A66U, 0xFF7BE67AU, 0xFFC795FFU,
                                              0xFFFFD866U, 0xFFFF8FCBU, 0xFF4FF0D8U, 0xFFFFA347U,
                                              0xFF8496FFU, 0xFFD2F25CU, 0xFFF2F5FFU, 0xFFFF5C8AU,
                                              0xFF3DB88FU, 0xFFEB66FFU, 0xFFD9B38CU, 0xFF9FC4D6U};
    return colours[ship];
}

static const char *player_name(const struct match *match, int ship)
{
    lstep_side_info side = {.size = sizeof side};
    lstep_peer_info peer = {.size = sizeof peer};
    if (lstep_get_side(match->session, side_of(ship), &side) ||
        side.state != LSTEP_SIDE_CONTROLLED || lstep_get_peer(match->session, side.peer, &peer))
        return NULL;
    return peer.name;
}

bool is_piloted(const struct match *match, int ship)
{
    return player_name(match, ship) != NULL;
}

const char *ship_name(const struct match *match, int ship)
{
    static const char *const bots[SHIPS_MAX] = {
        "Vega",  "Rigel", "Altair", "Deneb", "Sirius", "Mira", "Castor", "Pollux",
        "Spica", "Alcor", "Mizar",  "Atlas", "Maia",   "Naos", "Sabik",  "Izar"};
    const char *name = player_name(match, ship);
    return name ? name : bots[ship];
}
