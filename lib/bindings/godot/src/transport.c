/* Calls a LockstepTransport's script for the library. An error in the script gives null or its
 * type's zero, and the session goes on. */
#include "generated.h"
#include "natives.h"
#include "session.h"

#include <string.h>

static bool has_method(const variant *script, const char *method_name)
{
    string name = new_name(method_name);
    const bool exists = godot.object_has_script_method(object_of(script), &name);
    free_name(&name);
    return exists;
}

/* The result stays null if there is no such method to call. end_callback() must follow. */
static void call_script(instance *node, method_call *call, const variant *argument)
{
    session_state *state = node->state;
    state->is_in_transport = true;
    if (!node->object || !has_method(&state->transport, call->method->name))
        return;
    string name = new_name(call->method->name);
    GDExtensionCallError error;
    godot.object_call_script_method(object_of(&state->transport), &name, (const void *[]){argument},
                                    argument != NULL, &call->result, &error);
    free_name(&name);
}

/* Letting go of the result can run a script's destructor, which may not call the session either. */
static void end_callback(instance *node, method_call *call)
{
    end_call(call);
    ((session_state *)node->state)->is_in_transport = false;
}

static int send_datagram(void *node, const lstep_transport_datagram *datagram)
{
    method_call call = {.method = &(const method){.name = "_send"}};
    variant argument;
    make_from_struct(&argument, &datagram_class, datagram);
    call_script(node, &call, &argument);
    /* Only false asks for another try, so a script that returns nothing still gets through. */
    const bool is_taken =
        godot.variant_get_type(&call.result) != TYPE(BOOL) || is_true(&call.result);
    clear(&argument);
    end_callback(node, &call);
    return is_taken;
}

static int receive_datagram(void *node, lstep_transport_datagram *datagram)
{
    static const member result = {.name = "the result",
                                  .type = {.kind = KIND_OBJECT, .of = &datagram_class}};
    method_call call = {.method = &(const method){.name = "_receive"}};
    native given;
    call_script(node, &call, NULL);
    const bool has_arrived = variant_to_native(&call, &result, &call.result, &given) && given.items;
    if (has_arrived) {
        const lstep_transport_datagram *arrived = given.items;
        datagram->byte_count = arrived->byte_count > datagram->byte_count ? 0 : arrived->byte_count;
        if (datagram->byte_count)
            memcpy(datagram->bytes, arrived->bytes, datagram->byte_count);
        datagram->remote = arrived->remote;
        datagram->local = arrived->local;
    }
    end_callback(node, &call);
    return has_arrived;
}

static uint32_t list_addresses(void *node, lstep_transport_address *addresses, uint32_t capacity)
{
    static const member item = {.name = "an address", .type = {.kind = KIND_BYTES}};
    method_call call = {.method = &(const method){.name = "_list_addresses"}};
    call_script(node, &call, NULL);
    const bool is_list = godot.variant_get_type(&call.result) == TYPE(ARRAY);
    const size_t size = is_list ? size_of(TYPE(ARRAY), data_of(&call.result)) : 0;
    uint32_t count = 0;
    for (; count < size && count < capacity; count++) {
        const variant *address = godot.array_operator_index_const(data_of(&call.result), count);
        native given;
        if (!variant_to_native(&call, &item, address, &given))
            break;
        if (!given.count || given.count > LSTEP_TRANSPORT_ADDRESS_MAX) {
            refuse(&call, LSTEP_ERR_ARGUMENT, "an address has %zu bytes", given.count);
            break;
        }
        addresses[count] = (lstep_transport_address){.byte_count = (uint32_t)given.count};
        memcpy(addresses[count].bytes, given.items, given.count);
    }
    end_callback(node, &call);
    return count;
}

bool connect_transport(method_call *call, const variant *script, lstep_transport *transport)
{
    static const char *const needed[] = {"_send", "_receive"};
    for (size_t i = 0; i < sizeof needed / sizeof *needed; i++)
        if (!has_method(script, needed[i]))
            return refuse(call, LSTEP_ERR_ARGUMENT, "the transport has no %s()", needed[i]);
    session_state *state = call->self->state;
    godot.variant_new_copy(&state->transport, script);
    transport->user = call->self;
    transport->send = send_datagram;
    transport->receive = receive_datagram;
    transport->list_addresses = list_addresses;
    return true;
}
