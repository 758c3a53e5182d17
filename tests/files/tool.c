#include "files/tool.h"

#include "record/scratch.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

char tool_output[TOOL_TEXT_BYTES];
char tool_errors[TOOL_TEXT_BYTES];

static void read_text(const char *path, char *text)
{
    lstep_buffer bytes = read_file(path);
    cr_assert_lt(bytes.size, TOOL_TEXT_BYTES);
    memcpy(text, bytes.data, bytes.size);
    text[bytes.size] = '\0';
    lstep_buffer_free(&bytes);
}

int run_tool(const char **arguments)
{
    const int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "out", flags, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "errors", flags, 0600);
    pid_t tool = 0;
    int status = 0;
    cr_assert_eq(posix_spawn(&tool, LOGTOOL, &actions, NULL, (char **)arguments, environ), 0);
    cr_assert_eq(waitpid(tool, &status, 0), tool);
    posix_spawn_file_actions_destroy(&actions);
    read_text("out", tool_output);
    read_text("errors", tool_errors);
    cr_assert(WIFEXITED(status), "%s", tool_errors);
    return WEXITSTATUS(status);
}
