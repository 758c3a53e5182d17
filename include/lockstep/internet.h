/** Invite codes, and the paths that join the peers. */
#ifndef LOCKSTEP_INTERNET_H
#define LOCKSTEP_INTERNET_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/** An invite code is six groups of five letters and digits, with dashes between them. */
#define LSTEP_INVITE_MAX 35

typedef struct lstep_invite_info {
    uint32_t size;
    /** 1 while a rendezvous service lists this peer under the code. Only the coordinator and its
     *  two standbys are listed. A host should show a new code once this is 1. */
    uint32_t listed;
    char code[LSTEP_INVITE_MAX + 1];
} lstep_invite_info;

/** Fills `info`, whose `size` the caller sets. A match has a code if its host set
 *  lstep_config.rendezvous; otherwise this returns LSTEP_ERR_NOT_FOUND. A kick or lstep_continue()
 *  changes the code. Each change gives an INVITE event. */
LSTEP_API lstep_result lstep_get_invite(lstep_session *session, lstep_invite_info *info);

/** Host: gives the match a new code, as when the old one has leaked. The old one stops working,
 *  and a player who has left can no longer pose as the host. */
LSTEP_API lstep_result lstep_renew_invite(lstep_session *session);

/** Checks what a player has typed, with no session and no network. Letter case, blanks, dashes and
 *  look-alike letters do not matter. Returns LSTEP_ERR_DAMAGED for a mistyped code,
 *  LSTEP_ERR_VERSION for a later release's, and LSTEP_ERR_ARGUMENT for text that is not meant as a
 *  code, such as an address. */
LSTEP_API lstep_result lstep_check_invite(const char *text);

typedef enum lstep_path_kind {
    LSTEP_PATH_NONE = 0,     /**< There is no link, or it has stopped working. */
    LSTEP_PATH_LAN = 1,      /**< To a private address, or within this machine. */
    LSTEP_PATH_IPV6 = 2,     /**< Direct, to a public IPv6 address. */
    LSTEP_PATH_IPV4 = 3,     /**< Direct, to a public IPv4 address; punched if a NAT is there. */
    LSTEP_PATH_RELAYED = 4,  /**< Through a TURN server. */
    LSTEP_PATH_TRANSPORT = 5 /**< Over a transport that is not LSTEP_TRANSPORT_IP. */
} lstep_path_kind;

/** The constant's name, such as "LSTEP_PATH_RELAYED". Never null. */
LSTEP_API const char *lstep_path_kind_name(lstep_path_kind kind);

typedef struct lstep_path_info {
    uint32_t size;
    lstep_path_kind kind;
    char address[LSTEP_ADDRESS_MAX + 1]; /**< The other end, as it is seen from here. */
} lstep_path_info;

/** Fills `info`, whose `size` the caller sets, for this peer's link to another, as of now. A guest
 *  has links only to the coordinator and its standbys. Returns LSTEP_ERR_NOT_FOUND for no such
 *  peer. */
LSTEP_API lstep_result lstep_get_path(lstep_session *session, lstep_peer peer,
                                      lstep_path_info *info);

/** This peer's addresses on its own networks, as lstep_join() takes them, counted from 0. Null past
 *  the last. The text is valid until the next call of this function. */
LSTEP_API const char *lstep_own_address(lstep_session *session, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
