#include "baselines/baselines.h"

#include <absl/container/flat_hash_map.h>

#include <utility>
#include <vector>

namespace
{

struct table {
    absl::flat_hash_map<lstep_id, uint64_t> pairs;
    std::vector<std::pair<lstep_id *, lstep_id>> changes;
};

void *create()
{
    return new table;
}

void destroy(void *map)
{
    delete static_cast<table *>(map);
}

void fill(void *map, const lstep_range *ranges, size_t count)
{
    auto &pairs = static_cast<table *>(map)->pairs;
    pairs.clear();
    pairs.reserve(bench_count_ids(ranges, count));
    for (size_t i = 0; i < count; i++) {
        for (uint64_t offset = 0; offset < ranges[i].count; offset++)
            pairs.try_emplace(ranges[i].from + offset, ranges[i].to + offset);
    }
}

template <typename Action>
void for_each_match(const table &map, lstep_id *first, size_t stride_ids, size_t count, Action act)
{
    for (lstep_id *id = first; count; count--, id += stride_ids) {
        if (*id < LSTEP_ID_PROVISIONAL_MIN)
            continue;
        const auto found = map.pairs.find(*id);
        if (found != map.pairs.end())
            act(id, found->second);
    }
}

void remap(void *map, lstep_id *first, size_t stride_ids, size_t count)
{
    for_each_match(*static_cast<table *>(map), first, stride_ids, count,
                   [](lstep_id *id, lstep_id target) { *id = target; });
}

void remap_in_two_passes(void *map, lstep_id *first, size_t stride_ids, size_t count)
{
    auto &self = *static_cast<table *>(map);
    self.changes.clear();
    for_each_match(self, first, stride_ids, count,
                   [&](lstep_id *id, lstep_id target) { self.changes.emplace_back(id, target); });
    for (const auto &change : self.changes)
        *change.first = change.second;
}

void put(void *map, lstep_id id, uint64_t handle)
{
    static_cast<table *>(map)->pairs.insert_or_assign(id, handle);
}

void remove_id(void *map, lstep_id id)
{
    static_cast<table *>(map)->pairs.erase(id);
}

BENCH_CALLED bool find(const void *map, lstep_id id, uint64_t *handle)
{
    const auto &pairs = static_cast<const table *>(map)->pairs;
    const auto found = pairs.find(id);
    if (found == pairs.end())
        return false;
    *handle = found->second;
    return true;
}

BENCH_CALLED lstep_id resolve(const void *map, lstep_id id)
{
    if (id < LSTEP_ID_PROVISIONAL_MIN)
        return id;
    const auto &pairs = static_cast<const table *>(map)->pairs;
    const auto found = pairs.find(id);
    return found == pairs.end() ? LSTEP_ID_NONE : found->second;
}

uint64_t sum_found(const void *map, const lstep_id *ids, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t handle;
        if (find(map, ids[i], &handle))
            total += handle;
    }
    return total;
}

uint64_t sum_resolved(const void *map, const lstep_id *ids, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += resolve(map, ids[i]);
    return total;
}

/* A key, a value and a control byte for each slot. */
size_t bytes(const void *map)
{
    return static_cast<const table *>(map)->pairs.capacity() * (2 * sizeof(uint64_t) + 1);
}

} // namespace

const bench_map *bench_absl()
{
    static const bench_map map = {"absl", create,    destroy,   fill,         remap,
                                  put,    remove_id, sum_found, sum_resolved, bytes};
    return &map;
}

const bench_map *bench_two_pass()
{
    static const bench_map map = {"two-pass",          create, destroy,   fill,
                                  remap_in_two_passes, put,    remove_id, sum_found,
                                  sum_resolved,        bytes};
    return &map;
}
