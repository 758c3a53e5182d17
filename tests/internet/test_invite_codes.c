/* Invite codes as players type and paste them. */
#include "net/support/scene.h"
#include "rendezvous/invite_code.h"

#include <ctype.h>
#include <stdio.h>

SCENE_SUITE(invite_codes);

/* The codes here were worked out in Python, by polynomial division. */
#define CODE "014D2-PF2DB-SQQH1-P3C6W-938NK-RK9JQ"
static const lstep_invite known = {
    {{0x01, 0x23, 0x45, 0x67, 0x89, 0xAB, 0xCD, 0xEF, 0x10, 0xD8, 0x6C, 0x37}}, 0x123456789A};

static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

static bool reads_as(const char *text, const lstep_invite *expected)
{
    lstep_invite read;
    return lstep_check_invite(text) == LSTEP_OK &&
           lstep_invite_read(text, &read, NULL) == LSTEP_OK &&
           lstep_same_invite_id(&read.id, &expected->id) && read.secret == expected->secret;
}

static lstep_invite make_code(char code[LSTEP_INVITE_MAX + 1])
{
    lstep_invite invite;
    lstep_invite_make(&invite, &(lstep_invite_key){0});
    lstep_invite_write(&invite, code);
    return invite;
}

static void expect_damaged(const char *text)
{
    if (lstep_check_invite(text) != LSTEP_ERR_DAMAGED)
        cr_assert_fail("%s gives %d", text, lstep_check_invite(text));
}

Test(invite_codes, the_format_is_fixed)
{
    char code[LSTEP_INVITE_MAX + 1];
    lstep_invite_write(&known, code);
    cr_assert_str_eq(code, CODE);
    cr_assert(reads_as(CODE, &known));
}

Test(invite_codes, a_new_code_reads_back_in_any_letter_case)
{
    for (int i = 0; i < 200; i++) {
        char code[LSTEP_INVITE_MAX + 1];
        const lstep_invite invite = make_code(code);
        cr_assert(reads_as(code, &invite), "%s", code);
        for (char *at = code; *at; at++)
            *at = (char)(virtual_random() % 2 ? tolower(*at) : *at);
        cr_assert(reads_as(code, &invite), "%s", code);
    }
}

Test(invite_codes, blanks_dashes_and_look_alikes_do_not_matter)
{
    static const char *const typed[] = {
        "014D2-PF2DB-SQQH1-P3C6W-938NK-RK9JQ\n",
        " \t014D2-PF2DB-SQQH1-P3C6W-938NK-RK9JQ\r\n",
        "014D2-PF2DB-SQQH1-P3C6W-938NK-RK9JQ.",
        "014D2PF2DBSQQH1P3C6W938NKRK9JQ",
        "014 D2P F2D BSQ\nQH1 P3C  6W9--38N_KRK 9JQ",
        "\u00A0014D2\u2013PF2DB\u2014SQQH1\u2212P3C6W\u2011938NK\u3000RK9JQ",
        "OI4D2-PF2DB-SQQHL-P3C6W-938NK-RK9JQ",
        "ol4d2-pf2db-sqqhi-p3c6w-938nk-rk9jq",
        "\u041E14D2-\u0420F2D\u0412-SQQ\u041D1-\u04403\u04216W-938NK-RK9JQ", /* Cyrillic */
        "0\u04564D2-PF2DB-\u0455QQH1-P3C6W-938NK-RK9\u0458Q",
        "\u039F\u03994D2-\u03A1F2DB-SQQH1-P3C6W-938\u039D\u039A-RK9JQ",  /* Greek */
        "\uFF10\uFF114\uFF442\uFF0D\uFF30F2DB-SQQH1-P3C6W-938NK-RK9JQ"}; /* Full width */
    for (size_t i = 0; i < LSTEP_COUNT_OF(typed); i++)
        cr_expect(reads_as(typed[i], &known), "%s", typed[i]);
}

Test(invite_codes, every_wrong_missing_or_added_character_is_refused)
{
    for (int i = 0; i < 10; i++) {
        char code[LSTEP_INVITE_MAX + 1];
        char typed[2 * sizeof code];
        make_code(code);
        for (int at = 0; at < LSTEP_INVITE_MAX; at++) {
            for (const char *symbol = alphabet; *symbol; symbol++) {
                (void)snprintf(typed, sizeof typed, "%.*s%c%s", at, code, *symbol, code + at);
                expect_damaged(typed);
                (void)snprintf(typed, sizeof typed, "%.*s%c%s", at, code, *symbol, code + at + 1);
                if (*symbol != code[at])
                    expect_damaged(typed);
            }
            (void)snprintf(typed, sizeof typed, "%.*s#%s", at, code, code + at + 1);
            expect_damaged(typed);
            (void)snprintf(typed, sizeof typed, "%.*s%s", at, code, code + at + 1);
            if (code[at] != '-')
                expect_damaged(typed);
        }
    }
}

/* Enough codes that each place sees each difference between two symbols. */
Test(invite_codes, every_swap_of_neighbours_is_refused)
{
    for (int i = 0; i < 400; i++) {
        char code[LSTEP_INVITE_MAX + 1];
        char typed[sizeof code];
        make_code(code);
        for (size_t at = 0; at + 1 < LSTEP_INVITE_MAX; at++) {
            const size_t next = at + 1 + (code[at + 1] == '-');
            if (code[at] == '-' || code[at] == code[next])
                continue;
            memcpy(typed, code, sizeof code);
            typed[at] = code[next];
            typed[next] = code[at];
            expect_damaged(typed);
        }
    }
}

Test(invite_codes, a_later_version_is_told_from_a_typo)
{
    cr_expect_eq(lstep_check_invite("814D2-PF2DB-SQQH1-P3C6W-938NK-RK80A"), LSTEP_ERR_VERSION);
    cr_expect_eq(lstep_check_invite("G14D2-PF2DB-SQQH1-P3C6W-938NK-RKAQD"), LSTEP_ERR_VERSION);
    cr_expect_eq(lstep_check_invite("R14D2-PF2DB-SQQH1-P3C6W-938NK-RKB5G"), LSTEP_ERR_VERSION);
    expect_damaged("814D2-PF2DB-SQQH1-P3C6W-938NK-RK9JQ");
}

Test(invite_codes, a_good_checksum_does_not_save_a_code_with_no_secret_or_no_id)
{
    expect_damaged("014D2-PF2DB-SQQH1-P3C6W-00000-0002E");
    expect_damaged("00000-00000-00000-00000-00000-00NYS");
}

Test(invite_codes, an_address_is_not_taken_for_a_code)
{
    static const char *const others[] = {"",
                                         " \n",
                                         "localhost",
                                         "192.0.2.1:7777",
                                         "[2001:db8:1234:5678:9abc:def0:1234:5678]:7777",
                                         "a-rather-long-name-for-a-host.example",
                                         "014D2-PF2DB-SQQH1-P3C6W-938NK-RK9JQ:7777"};
    for (size_t i = 0; i < LSTEP_COUNT_OF(others); i++)
        cr_expect_eq(lstep_check_invite(others[i]), LSTEP_ERR_ARGUMENT, "%s", others[i]);
    cr_expect_eq(lstep_check_invite(NULL), LSTEP_ERR_ARGUMENT);
}
