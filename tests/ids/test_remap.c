#include "heap.h"
#include "ids/remap.h"
#include "random.h"

#include <criterion/criterion.h>

enum { MANY = 3000 };

static lstep_remap *create(const lstep_range *ranges, size_t count)
{
    lstep_remap *remap = NULL;
    cr_assert_eq(lstep_remap_create(ranges, count, &remap), LSTEP_OK);
    return remap;
}

static lstep_id translate(const lstep_remap *remap, lstep_id id)
{
    lstep_remap_apply(remap, &id, 1);
    return id;
}

/* Ranges of two IDs, `step` apart, in falling order. */
static void make_ranges(lstep_range *ranges, size_t count, uint64_t step)
{
    for (size_t i = 0; i < count; i++)
        ranges[count - 1 - i] = (lstep_range){LSTEP_ID_PROVISIONAL_MIN + i * step, 1 + i * 5, 2};
}

Test(remap, each_id_is_translated_once)
{
    const lstep_range apart[] = {{3, 4, 1}, {4, 5, 1}, {5, 3, 1}};
    for (size_t count = 2; count <= 3; count++) {
        lstep_remap *remap = create(apart, count);
        lstep_id ids[] = {3, 4, 2, 6, 0};
        lstep_remap_apply(remap, ids, LSTEP_COUNT_OF(ids));
        cr_assert_arr_eq(ids, ((lstep_id[]){4, 5, 2, 6, 0}), sizeof ids);
        lstep_remap_destroy(remap);
    }
}

Test(remap, a_range_to_none_clears_all_its_ids)
{
    lstep_remap *remap = create(&(lstep_range){10, LSTEP_ID_NONE, 3}, 1);
    lstep_id ids[] = {9, 10, 11, 12, 13};
    lstep_remap_apply(remap, ids, LSTEP_COUNT_OF(ids));
    cr_assert_arr_eq(ids, ((lstep_id[]){9, 0, 0, 0, 13}), sizeof ids);
    lstep_remap_destroy(remap);
}

Test(remap, strided_changes_one_field)
{
    struct unit {
        lstep_id self, target;
    } units[] = {{7, 8}, {8, 7}, {7, 1}};
    lstep_remap *remap = create(&(lstep_range){7, 100, 2}, 1);
    lstep_remap_apply_strided(remap, &units[0].target, sizeof *units, LSTEP_COUNT_OF(units));
    cr_assert_arr_eq(units, ((struct unit[]){{7, 101}, {8, 100}, {7, 1}}), sizeof units);
    lstep_remap_destroy(remap);
}

Test(remap, a_stride_too_long_for_a_block_still_works)
{
    const size_t stride_ids = (size_t)3 << 20;
    lstep_id *ids = calloc(stride_ids + 1, sizeof *ids);
    cr_assert_not_null(ids);
    ids[0] = ids[stride_ids] = 7;
    lstep_remap *remap = create(&(lstep_range){7, 100, 1}, 1);
    lstep_remap_apply_strided(remap, ids, stride_ids * sizeof *ids, 2);
    cr_expect(ids[0] == 100 && ids[stride_ids] == 100);
    lstep_remap_destroy(remap);
    free(ids);
}

Test(remap, null_and_empty_arguments_change_nothing)
{
    lstep_remap *empty = create(NULL, 0);
    cr_assert_eq(translate(empty, 5), 5);
    cr_assert_eq(translate(NULL, 5), 5);
    cr_assert_null(lstep_remap_range(empty, 0));
    cr_assert_null(lstep_remap_range(NULL, 0));
    lstep_remap_destroy(empty);
    lstep_remap_destroy(NULL);

    lstep_remap *remap = create(&(lstep_range){5, 6, 1}, 1);
    lstep_id id = 5;
    lstep_remap_apply(remap, NULL, 0);
    lstep_remap_apply_strided(NULL, &id, sizeof id, 1);
    lstep_remap_apply_strided(remap, &id, sizeof id - 1, 1);
    cr_assert_eq(id, 5);
    lstep_remap_destroy(remap);
}

Test(remap, ranges_are_listed_sorted_and_merged)
{
    const lstep_range given[] = {{32, 0, 1},   {12, 102, 3}, {30, 0, 2}, {11, 9, 0},
                                 {10, 100, 2}, {15, 200, 1}, {33, 3, 1}, {17, 201, 1}};
    const lstep_range listed[] = {{10, 100, 5}, {15, 200, 1}, {17, 201, 1}, {30, 0, 3}, {33, 3, 1}};
    lstep_remap *remap = create(given, LSTEP_COUNT_OF(given));
    for (size_t i = 0; i < LSTEP_COUNT_OF(listed); i++)
        cr_assert_arr_eq(lstep_remap_range(remap, i), &listed[i], sizeof *listed, "range %zu", i);
    cr_assert_null(lstep_remap_range(remap, LSTEP_COUNT_OF(listed)));
    lstep_remap_destroy(remap);
}

Test(remap, bunched_sources_are_sorted_too)
{
    static lstep_range ranges[MANY];
    make_ranges(ranges, MANY, 3);
    ranges[MANY / 2].from = 1;
    lstep_remap *remap = create(ranges, MANY);
    for (size_t i = 0; i < MANY; i++)
        cr_assert_eq(translate(remap, ranges[i].from + 1), ranges[i].to + 1);
    lstep_remap_destroy(remap);
}

Test(remap, bad_ranges_are_refused)
{
    const lstep_range bad[][2] = {{{10, 1, 5}, {14, 20, 1}},  {{14, 20, 1}, {10, 1, 5}},
                                  {{10, 1, 1}, {10, 1, 1}},   {{LSTEP_ID_NONE, 1, 1}},
                                  {{LSTEP_ID_END - 1, 1, 2}}, {{1, LSTEP_ID_END - 1, 2}},
                                  {{LSTEP_ID_END, 1, 1}},     {{UINT64_MAX, 1, 2}},
                                  {{1, UINT64_MAX, 2}},       {{2, 2, UINT64_MAX}}};
    lstep_remap *good = create(&(lstep_range){LSTEP_ID_END - 2, LSTEP_ID_END - 2, 2}, 1);
    for (size_t i = 0; i < LSTEP_COUNT_OF(bad); i++) {
        lstep_remap *remap = good;
        cr_assert_eq(lstep_remap_create(bad[i], 2, &remap), LSTEP_ERR_ARGUMENT, "case %zu", i);
        cr_assert_null(remap);
    }
    lstep_remap_destroy(good);
    cr_assert_eq(lstep_remap_create(NULL, 1, &good), LSTEP_ERR_ARGUMENT);
    cr_assert_eq(lstep_remap_create(bad[0], 1, NULL), LSTEP_ERR_ARGUMENT);
}

Test(remap, a_refused_fill_leaves_the_table_empty)
{
    const lstep_range overlapping[] = {{10, 1, 5}, {14, 20, 1}};
    lstep_remap *remap = create(overlapping, 1);
    cr_assert_eq(lstep_remap_fill(remap, overlapping, 2), LSTEP_ERR_ARGUMENT);
    cr_assert_eq(translate(remap, 10), 10);
    cr_assert_null(lstep_remap_range(remap, 0));
    lstep_remap_destroy(remap);
}

Test(remap, refilling_allocates_nothing_once_warm)
{
    static lstep_range ranges[MANY];
    heap memory;
    lstep_remap *remap = lstep_remap_new(heap_start(&memory));
    make_ranges(ranges, MANY, 8);
    cr_assert_eq(lstep_remap_fill(remap, ranges, MANY), LSTEP_OK);
    const size_t warm = memory.allocations;

    uint64_t random = 1;
    for (int turn = 0; turn < 200; turn++) {
        const size_t count = 1 + random_below(&random, turn % 2 ? MANY : 20);
        make_ranges(ranges, count, turn % 3 ? 3 : 1000);
        cr_assert_eq(lstep_remap_fill(remap, ranges, count), LSTEP_OK);
        cr_assert_eq(translate(remap, ranges[0].from), ranges[0].to);
    }
    cr_assert_eq(memory.allocations, warm);
    lstep_remap_destroy(remap);
    cr_assert_eq(memory.blocks, 0);
}

Test(remap, running_out_of_memory_is_an_error_or_a_slower_method)
{
    static lstep_range ranges[MANY];
    heap memory;
    lstep_remap *remap = lstep_remap_new(heap_start(&memory));
    make_ranges(ranges, MANY, 1000);
    memory.exhausted = true;
    cr_assert_null(lstep_remap_new(&memory.allocator));
    cr_assert_eq(lstep_remap_fill(remap, ranges, MANY), LSTEP_ERR_MEMORY);
    cr_assert_null(lstep_remap_range(remap, 0));

    memory.exhausted = false;
    cr_assert_eq(lstep_remap_fill(remap, ranges, MANY), LSTEP_OK);
    memory.exhausted = true;
    make_ranges(ranges, MANY, 3);
    cr_assert_eq(lstep_remap_fill(remap, ranges, MANY), LSTEP_OK);
    for (size_t i = 0; i < MANY; i++)
        cr_assert_eq(translate(remap, ranges[i].from), ranges[i].to);
    lstep_remap_destroy(remap);
    cr_assert_eq(memory.blocks, 0);
}
