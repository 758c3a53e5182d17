#include "protocol/replication/replication.h"
#include "wire/compress.h"

bool lstep_is_shunned(const lstep_replication *replication, lstep_peer peer)
{
    lstep_peer_address where;
    if (!replication->shunned.count || !lstep_locate(replication->contacts, peer, &where))
        return false;
    LSTEP_EACH (key, replication->shunned)
        if (lstep_same_key(key, &where.key))
            return true;
    return false;
}

static void shun(lstep_replication *replication, const lstep_peer_address *server,
                 const char *fault)
{
    lstep_output_line(replication->context, LSTEP_ERR_PROTOCOL,
                      "peer %u served bytes that %s, and is not asked again", server->peer, fault);
    if (replication->shunned.count == LSTEP_BANNED_MAX)
        LSTEP_REMOVE(replication->shunned, 0);
    (void)lstep_allocated(replication->context, LSTEP_PUSH(replication->context->allocator,
                                                           replication->shunned, server->key));
}

static const lstep_span *suspects_end(const lstep_assembly *assembly)
{
    return assembly->suspects.items + assembly->suspects.count;
}

static void start_again(lstep_assembly *assembly)
{
    assembly->offset = assembly->spans.count = 0;
    assembly->hasher.begun = false;
    for (lstep_span *suspect = assembly->suspects.items; suspect < suspects_end(assembly);
         suspect++)
        suspect->later_checksum = 0;
}

uint64_t lstep_assembly_offset_for(lstep_assembly *assembly, lstep_peer server)
{
    if (assembly->suspects.count && assembly->spans.count &&
        assembly->spans.items[0].server.peer != server)
        start_again(assembly);
    return assembly->offset;
}

static void note_chunk(lstep_assembly *assembly, const lstep_peer_address *server,
                       lstep_bytes chunk)
{
    lstep_spans *spans = &assembly->spans;
    const uint64_t parts[] = {assembly->offset, lstep_hash(chunk.data, chunk.size)};
    const uint64_t checksum = lstep_hash(parts, sizeof parts);
    if (!spans->count || spans->items[spans->count - 1].server.peer != server->peer) {
        if (spans->count < LSTEP_SPANS_MAX)
            spans->items[spans->count++] = (lstep_span){.server = *server};
        else
            spans->items[spans->count - 1].server.peer = LSTEP_PEER_NONE;
    }
    assembly->offset += chunk.size;
    spans->items[spans->count - 1].end = assembly->offset;
    spans->items[spans->count - 1].checksum += checksum;
    for (lstep_span *suspect = assembly->suspects.items; suspect < suspects_end(assembly);
         suspect++)
        if (assembly->offset <= suspect->end) {
            suspect->later_checksum += checksum;
            break;
        }
}

static bool judge_whole(lstep_replication *replication, lstep_assembly *assembly)
{
    static const char fault[] = "do not match their hash";
    lstep_blob *blob = assembly->blob;
    blob->has_digest = lstep_same_digest(&blob->digest, &assembly->digest);
    if (blob->has_digest) {
        for (lstep_span *suspect = assembly->suspects.items; suspect < suspects_end(assembly);
             suspect++)
            if (suspect->server.peer && suspect->checksum != suspect->later_checksum &&
                !lstep_is_shunned(replication, suspect->server.peer))
                shun(replication, &suspect->server, fault);
        return true;
    }
    if (assembly->spans.count == 1)
        shun(replication, &assembly->spans.items[0].server, fault);
    else
        assembly->suspects = assembly->spans;
    start_again(assembly);
    return false;
}

bool lstep_assembly_add(lstep_replication *replication, lstep_assembly *assembly,
                        const lstep_peer_address *server, const lstep_chunk_packet *chunk)
{
    lstep_blob *blob = assembly->blob;
    uint8_t *place = blob->data + assembly->offset;
    const lstep_bytes plain = {place, lstep_min(blob->size - assembly->offset, LSTEP_CHUNK_BYTES)};
    const lstep_result result = chunk->size == plain.size
                                    ? lstep_decompress(place, plain.size, chunk->bytes)
                                    : LSTEP_ERR_PROTOCOL;
    if (result) {
        if (lstep_allocated(replication->context, result != LSTEP_ERR_MEMORY))
            shun(replication, server, "do not expand to their stated size");
        start_again(assembly);
        return false;
    }
    note_chunk(assembly, server, plain);
    const bool is_last = assembly->offset == blob->size;
    replication->context->ports.digest(&assembly->hasher, plain, is_last ? &blob->digest : NULL);
    return !is_last || judge_whole(replication, assembly);
}
