/* What an entity ID or a player ID is, from its number alone. */
#include <lockstep/ids.h>
#include <lockstep/players.h>

lstep_kind lstep_id_kind(lstep_id id)
{
    if (id == LSTEP_ID_NONE)
        return LSTEP_KIND_NONE;
    if (id < LSTEP_ID_DERIVED_MIN)
        return LSTEP_KIND_GLOBAL;
    if (id < LSTEP_ID_PROVISIONAL_MIN)
        return LSTEP_KIND_DERIVED;
    return id < LSTEP_ID_END ? LSTEP_KIND_PROVISIONAL : LSTEP_KIND_INVALID;
}

lstep_class lstep_player_class(lstep_player player)
{
    if (player < 0)
        return LSTEP_CLASS_INVALID;
    if (player == LSTEP_PLAYER_NONE)
        return LSTEP_CLASS_NONE;
    if (player < LSTEP_PLAYER_PLAYABLE_MIN)
        return LSTEP_CLASS_OBSERVER;
    if (player < LSTEP_PLAYER_NEUTRAL)
        return LSTEP_CLASS_PLAYABLE;
    return player < LSTEP_PLAYER_END ? LSTEP_CLASS_UNPLAYABLE : LSTEP_CLASS_RESERVED;
}
