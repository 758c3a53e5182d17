#include "match/flat_entry.h"

static size_t aligned(size_t size)
{
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

size_t lstep_flat_entry_size(const lstep_entry *entry)
{
    size_t size = sizeof(lstep_flat_entry) + aligned(entry->command_count * sizeof(lstep_command)) +
                  aligned(entry->shown_count * sizeof *entry->shown) +
                  aligned(entry->peer_count * sizeof *entry->peers) +
                  aligned(entry->request.side_count * sizeof *entry->request.sides) +
                  aligned(entry->request.bytes.size) + aligned(entry->addresses.size);
    for (size_t i = 0; i < entry->command_count; i++)
        size += entry->commands[i].ref_count * sizeof(lstep_id) +
                aligned(entry->commands[i].payload_size);
    return size;
}

static void *put(uint8_t **end, const void *items, size_t size)
{
    void *start = *end;
    if (size)
        memcpy(start, items, size);
    *end += aligned(size);
    return start;
}

lstep_entry *lstep_flat_entry_fill(lstep_flat_entry *flat, const lstep_entry *entry)
{
    uint8_t *end = (uint8_t *)(flat + 1);
    lstep_entry *copy = &flat->entry;
    lstep_request *request = &copy->request;
    flat->home = (uintptr_t)flat;
    *copy = *entry;
    copy->commands = put(&end, entry->commands, entry->command_count * sizeof(lstep_command));
    copy->shown = put(&end, entry->shown, entry->shown_count * sizeof *entry->shown);
    copy->peers = put(&end, entry->peers, entry->peer_count * sizeof *entry->peers);
    request->sides = put(&end, request->sides, request->side_count * sizeof *request->sides);
    request->bytes.data = put(&end, request->bytes.data, request->bytes.size);
    copy->addresses.data = put(&end, entry->addresses.data, entry->addresses.size);
    for (size_t i = 0; i < copy->command_count; i++) {
        lstep_command *command = &copy->commands[i];
        command->refs = command->ref_count
                            ? put(&end, command->refs, command->ref_count * sizeof(lstep_id))
                            : NULL;
        command->payload = put(&end, command->payload, command->payload_size);
    }
    return copy;
}

static void *moved(lstep_flat_entry *flat, const void *pointer)
{
    return pointer ? (uint8_t *)flat + ((uintptr_t)pointer - flat->home) : NULL;
}

lstep_entry *lstep_flat_entry_open(lstep_flat_entry *flat)
{
    lstep_entry *entry = &flat->entry;
    if (flat->home == (uintptr_t)flat)
        return entry;
    entry->commands = moved(flat, entry->commands);
    entry->shown = moved(flat, entry->shown);
    entry->peers = moved(flat, entry->peers);
    entry->request.sides = moved(flat, entry->request.sides);
    entry->addresses.data = moved(flat, entry->addresses.data);
    entry->request.bytes.data = moved(flat, entry->request.bytes.data);
    for (size_t i = 0; i < entry->command_count; i++) {
        entry->commands[i].refs = moved(flat, entry->commands[i].refs);
        entry->commands[i].payload = moved(flat, entry->commands[i].payload);
    }
    flat->home = (uintptr_t)flat;
    return entry;
}
