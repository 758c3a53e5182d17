#include <lockstep/ids.h>
#include <lockstep/players.h>

#include <criterion/criterion.h>

Test(kinds, entity_ids_change_kind_at_each_power_of_two)
{
    const struct {
        lstep_id first, last;
        lstep_kind kind;
    } spans[] = {{0, 0, LSTEP_KIND_NONE},
                 {1, (1ULL << 51) - 1, LSTEP_KIND_GLOBAL},
                 {1ULL << 51, (1ULL << 52) - 1, LSTEP_KIND_DERIVED},
                 {1ULL << 52, (1ULL << 53) - 1, LSTEP_KIND_PROVISIONAL},
                 {1ULL << 53, UINT64_MAX, LSTEP_KIND_INVALID}};
    for (size_t i = 0; i < sizeof spans / sizeof *spans; i++) {
        cr_assert_eq(lstep_id_kind(spans[i].first), spans[i].kind, "span %zu", i);
        cr_assert_eq(lstep_id_kind(spans[i].last), spans[i].kind, "span %zu", i);
    }
}

Test(kinds, player_ids_fall_in_their_classes)
{
    const struct {
        lstep_player first, last;
        lstep_class class;
    } spans[] = {{INT32_MIN, -1, LSTEP_CLASS_INVALID}, {0, 0, LSTEP_CLASS_NONE},
                 {1, 127, LSTEP_CLASS_OBSERVER},       {128, 255, LSTEP_CLASS_PLAYABLE},
                 {256, 511, LSTEP_CLASS_UNPLAYABLE},   {512, INT32_MAX, LSTEP_CLASS_RESERVED}};
    for (size_t i = 0; i < sizeof spans / sizeof *spans; i++) {
        cr_assert_eq(lstep_player_class(spans[i].first), spans[i].class, "span %zu", i);
        cr_assert_eq(lstep_player_class(spans[i].last), spans[i].class, "span %zu", i);
    }
}
