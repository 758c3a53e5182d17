/** Invite codes, and the network paths between peers. docs/internet.md explains both. */
#ifndef LOCKSTEP_INTERNET_H
#define LOCKSTEP_INTERNET_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The length of an invite code: six groups of five letters and digits, joined by dashes. */
#define LSTEP_INVITE_MAX 35

/** The invite code, with which players can join the match over the internet. */
typedef struct lstep_invite_info {
    uint32_t size;
    /** 1 while a rendezvous service lists this peer under the code, so that joiners can find it.
     *  Only the coordinator and its two standbys, the players that would take over from it, are
     *  listed. A host should wait for this before it shows a new code. */
    uint32_t listed;
    char code[LSTEP_INVITE_MAX + 1];
} lstep_invite_info;

/** Puts the match's invite code in `info`. Set `info->size` first. Returns LSTEP_ERR_NOT_FOUND if
 *  the match has no code, because its host did not set lstep_config.rendezvous. The code changes
 *  after a kick, lstep_continue() or lstep_renew_invite(), and each change gives an INVITE
 *  event. */
LSTEP_API lstep_result lstep_get_invite(lstep_session *session, lstep_invite_info *info);

/** Host only. Gives the match a new invite code, for example because the old one has leaked. The
 *  old code stops working, and a player who has left can no longer pose as the host. Returns
 *  LSTEP_ERR_NOT_FOUND if the match has no code. */
LSTEP_API lstep_result lstep_renew_invite(lstep_session *session);

/** Checks an invite code that a player has typed, with no session and no network. Letter case,
 *  blanks, dashes and look-alike letters do not matter. Returns LSTEP_ERR_DAMAGED for a mistyped
 *  code, LSTEP_ERR_VERSION for a code from a later version of the library, and LSTEP_ERR_ARGUMENT
 *  for text that is not meant as a code, such as an address. */
LSTEP_API lstep_result lstep_check_invite(const char *text);

/** Says how datagrams travel between this peer and another. */
typedef enum lstep_path_kind {
    LSTEP_PATH_NONE = 0,     /**< There is no link, or it has stopped working. */
    LSTEP_PATH_LAN = 1,      /**< Directly to a private address, or within this machine. */
    LSTEP_PATH_IPV6 = 2,     /**< Directly to a public IPv6 address. */
    LSTEP_PATH_IPV4 = 3,     /**< Directly to a public IPv4 address, perhaps through a NAT. */
    LSTEP_PATH_RELAYED = 4,  /**< Through a relay, which is a TURN server. */
    LSTEP_PATH_TRANSPORT = 5 /**< Over the game's transport, if it lacks LSTEP_TRANSPORT_IP. */
} lstep_path_kind;

/** Returns the constant's name, such as "LSTEP_PATH_RELAYED". It never returns null. */
LSTEP_API const char *lstep_path_kind_name(lstep_path_kind kind);

/** The path that the link to one peer takes. */
typedef struct lstep_path_info {
    uint32_t size;
    lstep_path_kind kind;
    char address[LSTEP_ADDRESS_MAX + 1]; /**< The other end's address, as this peer sees it. */
} lstep_path_info;

/** Describes this peer's link to another in `info`, as of now. Set `info->size` first. Most peers
 *  have links only to the coordinator and its standbys. Returns LSTEP_ERR_NOT_FOUND if there is no
 *  such peer. */
LSTEP_API lstep_result lstep_get_path(lstep_session *session, lstep_peer peer,
                                      lstep_path_info *info);

/** Returns one of this peer's addresses on its own networks, in the form that lstep_join() takes,
 *  or null if `index` is past the last. `index` counts from 0. The text is valid until the next
 *  call of this function. */
LSTEP_API const char *lstep_own_address(lstep_session *session, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
