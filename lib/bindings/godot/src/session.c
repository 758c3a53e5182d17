/* Opening and closing a LockstepSession. */
#include "session.h"

#include "generated.h"
#include "instances.h"
#include "natives.h"

static void create(instance *self)
{
    session_state *state = self->state;
    self->failure = &state->failure;
}

static void shut(instance *self)
{
    session_state *state = self->state;
    lstep_session *session = state->session;
    state->session = NULL;
    state->snapshot = NULL;
    state->closings++;
    lstep_close(session);
    clear(&state->transport);
}

const class_hooks session_hooks = {
    .state_size = sizeof(session_state), .create = create, .notify = follow_tree, .destroy = shut};

static bool is_callable(method_call *call)
{
    const session_state *state = call->self->state;
    return !state->is_in_transport ||
           refuse(call, LSTEP_ERR_STATE, "a transport may not call its own session");
}

lstep_session *session_of(method_call *call)
{
    const session_state *state = call->self->state;
    if (!is_callable(call))
        return NULL;
    if (!state->session)
        refuse(call, LSTEP_ERR_STATE, "the session is not open");
    return state->session;
}

bool session_check(method_call *call, lstep_result result)
{
    const session_state *state = call->self->state;
    return result == LSTEP_OK || refuse(call, result, "%s", lstep_error(state->session));
}

static bool may_open(method_call *call, const lstep_config *config)
{
    const session_state *state = call->self->state;
    if (state->session)
        return refuse(call, LSTEP_ERR_STATE, "the session is already open; close it first");
    if (!config)
        return refuse(call, LSTEP_ERR_ARGUMENT, "config is null");
    if (!(config->flags & LSTEP_OFFLINE) && is_editor())
        return refuse(call, LSTEP_ERR_STATE, "only an offline session can open in the editor");
    return true;
}

void session_open(method_call *call)
{
    static const member transport_field = {.name = "transport",
                                           .type = {.kind = KIND_OBJECT, .of = &transport_class}};
    session_state *state = call->self->state;
    if (!is_callable(call) || !may_open(call, call->arguments[0].items))
        return;
    lstep_config config = *(const lstep_config *)call->arguments[0].items;
    const variant *script = field_named(call->arguments[0].object, "transport");
    lstep_transport transport;
    native given;
    if (!variant_to_native(call, &transport_field, script, &given))
        return;
    if (given.items) {
        transport = *(const lstep_transport *)given.items;
        if (!connect_transport(call, script, &transport))
            return;
        config.transport = &transport;
        /* Scripts expect to run on the game's thread. */
        config.flags |= LSTEP_NO_THREAD;
    }
    if (!session_check(call, lstep_open(&config, &state->session)))
        shut(call->self);
}

void session_close(method_call *call)
{
    if (is_callable(call))
        shut(call->self);
}

void session_is_open(method_call *call)
{
    const session_state *state = call->self->state;
    make_bool(&call->result, state->session != NULL);
}

void session_get_error(method_call *call)
{
    make_text(&call->result, call->self->failure->text);
}

void session_get_error_code(method_call *call)
{
    make_int(&call->result, call->self->failure->code);
}
