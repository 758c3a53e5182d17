/* Polls a LockstepSession, and turns its events into signals. A handler can do anything, so each
 * event is copied before the first one runs. */
#include "generated.h"
#include "instances.h"
#include "remap.h"
#include "session.h"

enum { NOTIFICATION_ENTER_TREE = 10, NOTIFICATION_EXIT_TREE = 11 };

static void emit(const instance *self, const char *signal, const variant *detail)
{
    variant node, name;
    make_from(&node, TYPE(OBJECT), (const void *)&self->object);
    make_name(&name, signal);
    invoke(&node, "emit_signal", (const variant *[]){&name, detail}, detail ? 2 : 1, NULL);
    clear(&name);
    clear(&node);
}

static bool is_same_session(const instance *self, unsigned closings)
{
    const session_state *state = self->state;
    return self->object && state->closings == closings;
}

static const method *signal_for(lstep_event_type type)
{
    for (size_t i = 0; i < session_class.signal_count; i++)
        if (session_class.signals[i].event == type)
            return &session_class.signals[i];
    return NULL;
}

static void deliver(const instance *self, const lstep_event *event, unsigned closings)
{
    const method *signal = signal_for(event->type);
    variant remap = {0}, detail = {0};
    if (signal && signal->argument_count)
        make_from_field(&detail, &signal->arguments[0], event);
    if (event->remap && lstep_remap_range(event->remap, 0)) {
        make_remap_copy(&remap, event->remap);
        emit(self, "ids_remapped", &remap);
    }
    if (signal && is_same_session(self, closings))
        emit(self, signal->name, signal->argument_count ? &detail : NULL);
    clear(&remap);
    clear(&detail);
}

void session_poll(method_call *call)
{
    instance *self = call->self;
    session_state *state = self->state;
    if (!session_of(call))
        return;
    if (state->is_polling) {
        refuse(call, LSTEP_ERR_STATE, "a signal's handler may not poll its own session");
        return;
    }
    const unsigned closings = state->closings;
    const int64_t turns_max = *(const int64_t *)data_of(field_named(self, "turns_per_poll_max"));
    state->is_polling = true;
    for (int64_t turns = 0; turns_max <= 0 || turns < turns_max;) {
        const lstep_event *event = lstep_poll(state->session);
        /* A transport's script may have freed the node. */
        if (!event || !self->object)
            break;
        turns += event->type == LSTEP_EVENT_TURN;
        deliver(self, event, closings);
        if (!is_same_session(self, closings))
            break;
    }
    state->is_polling = false;
}

void session_auto_poll(method_call *call)
{
    const session_state *state = call->self->state;
    const unsigned closings = state->closings;
    if (!state->session || !is_true(field_named(call->self, "auto_poll")))
        return;
    emit(call->self, "about_to_poll", NULL);
    if (is_same_session(call->self, closings))
        session_poll(call);
}

/* The tree's signal comes while it is paused too, and leaves _process() to the game's script. */
void follow_tree(instance *node, int32_t notification)
{
    if (notification != NOTIFICATION_ENTER_TREE && notification != NOTIFICATION_EXIT_TREE)
        return;
    variant self, tree, signal, name, callable;
    GDExtensionCallError error;
    make_from(&self, TYPE(OBJECT), (const void *)&node->object);
    make_name(&signal, "process_frame");
    make_name(&name, "_auto_poll");
    godot.variant_construct(TYPE(CALLABLE), &callable, (const void *[]){&self, &name}, 2, &error);
    invoke(&self, "get_tree", NULL, 0, &tree);
    invoke(&tree, notification == NOTIFICATION_ENTER_TREE ? "connect" : "disconnect",
           (const variant *[]){&signal, &callable}, 2, NULL);
    clear(&callable);
    clear(&name);
    clear(&signal);
    clear(&tree);
    clear(&self);
}
