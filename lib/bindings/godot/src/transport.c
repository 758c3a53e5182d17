/* Calls a LockstepTransport's script for the library. An error in the script gives null or its
 * type's zero, which counts as having sent or received nothing. */
#include "generated.h"
#include "natives.h"
#include "session.h"

#include <string.h>

/* False if there is no such method to call. */
static bool call_script(instance *node, method_call *call, const variant *argument)
{
    session_state *state = node->state;
    GDExtensionObjectPtr script = object_of(&state->transport);
    string name = new_name(call->method->name);
    const bool exists = node->object && script && godot.object_has_script_method(script, &name);
    if (exists) {
        GDExtensionCallError error;
        state->is_in_transport = true;
        godot.object_call_script_method(script, &name, (const void *[]){argument}, argument != NULL,
                                        &call->result, &error);
        state->is_in_transport = false;
    }
    free_name(&name);
    return exists;
}

static int send_datagram(void *node, const lstep_transport_datagram *datagram)
{
    method_call call = {.method = &(const method){.name = "_send"}};
    variant argument;
    make_from_struct(&argument, &datagram_class, datagram);
    const bool is_taken = !call_script(node, &call, &argument) || is_true(&call.result);
    clear(&argument);
    end_call(&call);
    return is_taken;
}

static int receive_datagram(void *node, lstep_transport_datagram *datagram)
{
    static const member result = {.name = "the result",
                                  .type = {.kind = KIND_OBJECT, .of = &datagram_class}};
    method_call call = {.method = &(const method){.name = "_receive"}};
    native given;
    const bool has_arrived = call_script(node, &call, NULL) &&
                             variant_to_native(&call, &result, &call.result, &given) && given.items;
    if (has_arrived) {
        const lstep_transport_datagram *arrived = given.items;
        datagram->byte_count = arrived->byte_count > datagram->byte_count ? 0 : arrived->byte_count;
        if (datagram->byte_count)
            memcpy(datagram->bytes, arrived->bytes, datagram->byte_count);
        datagram->remote = arrived->remote;
        datagram->local = arrived->local;
    }
    end_call(&call);
    return has_arrived;
}

static uint32_t list_addresses(void *node, lstep_transport_address *addresses, uint32_t capacity)
{
    static const member item = {.name = "an address", .type = {.kind = KIND_BYTES}};
    method_call call = {.method = &(const method){.name = "_list_addresses"}};
    const bool is_list =
        call_script(node, &call, NULL) && godot.variant_get_type(&call.result) == TYPE(ARRAY);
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
    end_call(&call);
    return count;
}

void connect_transport(instance *node, lstep_transport *transport)
{
    transport->user = node;
    transport->send = send_datagram;
    transport->receive = receive_datagram;
    transport->list_addresses = list_addresses;
}
