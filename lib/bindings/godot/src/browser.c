/* LockstepBrowser. */
#include "calls.h"
#include "generated.h"
#include "values.h"

typedef struct browser_state {
    lstep_browser *browser; /* Null while it is closed. */
} browser_state;

static void shut(instance *self)
{
    browser_state *state = self->state;
    lstep_browser_close(state->browser);
    state->browser = NULL;
}

const class_hooks browser_hooks = {.state_size = sizeof(browser_state), .destroy = shut};

void browser_open(method_call *call)
{
    browser_state *state = call->self->state;
    const native *game = &call->arguments[0], *address = &call->arguments[1];
    const lstep_browser_config config = {.size = sizeof config,
                                         .game = game->count ? game->items : NULL,
                                         .address = address->count ? address->items : NULL};
    lstep_result result;
    if (state->browser)
        refuse(call, LSTEP_ERR_STATE, "the browser is already open; close it first");
    else if (is_editor())
        refuse(call, LSTEP_ERR_STATE, "a browser cannot open in the editor");
    else if ((result = lstep_browser_open(&config, &state->browser)) != LSTEP_OK)
        refuse(call, result, "the browser cannot open with that game and address");
}

void browser_poll(method_call *call)
{
    const browser_state *state = call->self->state;
    if (!state->browser) {
        refuse(call, LSTEP_ERR_STATE, "the browser is not open");
        return;
    }
    const size_t count = lstep_browser_poll(state->browser);
    make_objects(&call->result, &listing_class);
    for (size_t i = 0; i < count; i++)
        append_struct(&call->result, &listing_class, lstep_browser_match(state->browser, i));
}

void browser_close(method_call *call)
{
    shut(call->self);
}

void browser_is_open(method_call *call)
{
    const browser_state *state = call->self->state;
    make_bool(&call->result, state->browser != NULL);
}
