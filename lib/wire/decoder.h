/* The memory that decoded entries and items point into; each decoding reuses it. */
#ifndef LSTEP_WIRE_DECODER_H
#define LSTEP_WIRE_DECODER_H

#include "match/entry.h"
#include "wire/codec.h"

/* A reference to what one of the sender's own commands creates. */
typedef struct lstep_forward_ref {
    uint64_t ticket;
    uint32_t position; /* Among the command's references. */
    uint32_t offset;   /* Among the other command's creations. */
    lstep_player player;
} lstep_forward_ref;

/* Zero, with the parser's allocator set, is ready for use. */
typedef struct lstep_decoder {
    lstep_parser parser;
    LSTEP_ARRAY(lstep_command) commands;
    LSTEP_ARRAY(lstep_id) refs;
    LSTEP_ARRAY(lstep_forward_ref) forward_refs;
    LSTEP_ARRAY(lstep_player) players;
    LSTEP_ARRAY(lstep_peer) peers;
    LSTEP_ARRAY(lstep_side) sides;
} lstep_decoder;

void lstep_decoder_free(lstep_decoder *decoder);

/* LSTEP_OK, LSTEP_ERR_MEMORY or LSTEP_ERR_PROTOCOL. */
lstep_result lstep_decoded(lstep_codec *codec);

/* Fields that several formats share. `decoder` is null when writing. */
void lstep_code_peers(lstep_codec *codec, lstep_decoder *decoder, const lstep_peer **peers,
                      size_t *count);
void lstep_code_profile(lstep_codec *codec, lstep_profile *profile);
void lstep_code_options(lstep_codec *codec, lstep_start_options *options);
void lstep_code_request(lstep_codec *codec, lstep_decoder *decoder, lstep_request *request);

#define LSTEP_CODE_PEER(codec, field) LSTEP_CODE(codec, field, LSTEP_EPOCH_PART_MAX)
#define LSTEP_CODE_RESULT(codec, field) LSTEP_CODE(codec, field, LSTEP_ERR_DESYNC)

#endif
