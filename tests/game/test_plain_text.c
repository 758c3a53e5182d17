#include "match/plain_text.h"

#include <criterion/criterion.h>
#include <string.h>

Test(plain_text, keeps_any_script_and_nothing_that_a_terminal_obeys)
{
    const char *const cases[][2] = {{"Zoë 星 🚀", "Zoë 星 🚀"},     {"a\r\nb", "a??b"},
                                    {"\x1B[2J", "?[2J"},          {"\xC2\x9B", "??"},
                                    {"\xC0\xAF", "??"},           {"\xED\xA0\x80", "???"},
                                    {"\xF8\x90\x80\x80", "????"}, {"ok\xE6\x98", "ok??"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[32];
        copy_plain_text(text, sizeof text, cases[i][0], strlen(cases[i][0]));
        cr_assert_str_eq(text, cases[i][1]);
    }
}

Test(plain_text, cuts_between_characters)
{
    char text[6];
    copy_plain_text(text, sizeof text, "星星", 6);
    cr_assert_str_eq(text, "星");
}
