/* The TURN client against a script of answers: raw ones, and ones with the right transaction ID and
 * signature but any attributes. */
#include "relay/relay.h"
#include "fuzz/script.h"
#include "internet/support/tray.h"
#include "internet/support/words.h"
#include "net/support/virtual.h"

enum { STEPS_MAX = 64, REMEMBERED = 4, ATTRIBUTE_BYTES_MAX = 200 };

typedef struct stage {
    lstep_bytes script;
    tray out;
    lstep_relay relay;
    size_t request_count;
    lstep_stun_message requests[REMEMBERED]; /* Only the method and ID stay valid. */
} stage;

static void pump(stage *on)
{
    lstep_stun_message message;
    /* A time in the past would make the network thread spin. */
    require(lstep_relay_step(&on->relay) > on->out.outlet.now_us);
    for (slip sent; tray_take(&on->out, &sent);) {
        require(lstep_relay_is_server(&on->relay, &sent.to));
        if (sent.datagram.data[0] >> 6 == 1) /* Channel data. */
            continue;
        require(lstep_stun_read(lstep_datagram_bytes(&sent.datagram), &message));
        if (message.kind == LSTEP_STUN_REQUEST)
            on->requests[++on->request_count % REMEMBERED] = message;
    }
}

static void give(stage *on, lstep_bytes datagram, bool is_signed)
{
    uint8_t *copy = copy_exactly(datagram);
    const bool was_up = lstep_relay_is_up(&on->relay);
    lstep_address peer = {0};
    lstep_bytes payload = {0};
    if (lstep_relay_receive(&on->relay, (lstep_bytes){copy, datagram.size}, &peer, &payload) &&
        payload.size)
        require(payload.data > copy && payload.data + payload.size <= copy + datagram.size);
    require(is_signed || was_up || !lstep_relay_is_up(&on->relay));
    free(copy);
}

static lstep_address take_address(stage *on)
{
    const uint8_t choice = take_byte(&on->script);
    lstep_address address = address_of(choice % 2 ? "2001:db8::" : "198.51.100.0", 1 + choice / 64);
    address.ip.bytes[15] = choice % 8;
    return address;
}

static void add_any_attribute(stage *on, lstep_datagram *answer)
{
    static const lstep_stun_attribute types[] = {
        LSTEP_STUN_ERROR_CODE, LSTEP_STUN_LIFETIME,        LSTEP_STUN_PEER,
        LSTEP_STUN_PAYLOAD,    LSTEP_STUN_REALM,           LSTEP_STUN_NONCE,
        LSTEP_STUN_RELAYED,    LSTEP_STUN_MOBILITY_TICKET, LSTEP_STUN_INTEGRITY};
    const lstep_stun_attribute type = types[take_byte(&on->script) % LSTEP_COUNT_OF(types)];
    lstep_stun_add(answer, type, take_run(&on->script, ATTRIBUTE_BYTES_MAX));
}

/* Sound unless the low bits of `choice` ask for more attributes or a patch. */
static void answer(stage *on, lstep_stun_class kind, uint8_t choice)
{
    static const uint8_t errors[] = {1, 38, 0, 5, 37, 40, 41, 86};
    const lstep_stun_message *request =
        &on->requests[(on->request_count - (choice >> 6)) % REMEMBERED];
    const uint8_t detail = take_byte(&on->script);
    const lstep_address address = take_address(on);
    lstep_datagram out;
    lstep_stun_begin(&out, kind == LSTEP_STUN_INDICATION ? LSTEP_STUN_DATA : request->method, kind,
                     &request->id);
    if (kind == LSTEP_STUN_ERROR) {
        lstep_stun_add_word(&out, LSTEP_STUN_ERROR_CODE, 4U << 8 | errors[detail % sizeof errors]);
        lstep_stun_add(&out, LSTEP_STUN_REALM, BYTES("realm"));
        lstep_stun_add(&out, LSTEP_STUN_NONCE, BYTES("nonce"));
    } else {
        lstep_stun_add_address(
            &out, kind == LSTEP_STUN_SUCCESS ? LSTEP_STUN_RELAYED : LSTEP_STUN_PEER, &address);
        lstep_stun_add_word(&out, LSTEP_STUN_LIFETIME, 4U * detail);
        lstep_stun_add(&out, LSTEP_STUN_MOBILITY_TICKET, BYTES("ticket"));
    }
    for (unsigned i = 0; i < choice % 4U; i++)
        add_any_attribute(on, &out);
    if (kind == LSTEP_STUN_SUCCESS)
        lstep_stun_sign(&out, &on->relay.key);
    if (choice & 4)
        take_patch(&on->script, &out);
    give(on, lstep_datagram_bytes(&out), kind == LSTEP_STUN_SUCCESS);
}

static void act_as_the_caller(stage *on)
{
    static const uint8_t longest[LSTEP_DATAGRAM_BYTES_MAX];
    const uint8_t choice = take_byte(&on->script);
    const lstep_address peer = take_address(on);
    if (choice < 32)
        lstep_relay_want(&on->relay, choice % 2);
    else if (choice < 48)
        lstep_relay_recheck(&on->relay);
    else if (choice < 96)
        lstep_relay_permit(&on->relay, &peer.ip, UINT64_C(10000000) * (choice - 48U));
    else
        lstep_relay_send(&on->relay, &peer, (lstep_bytes){longest, sizeof longest - 255 + choice});
}

static void step(stage *on)
{
    static const lstep_stun_class kinds[] = {LSTEP_STUN_SUCCESS, LSTEP_STUN_SUCCESS,
                                             LSTEP_STUN_ERROR, LSTEP_STUN_INDICATION};
    const uint8_t choice = take_byte(&on->script) % 8;
    if (choice < LSTEP_COUNT_OF(kinds))
        answer(on, kinds[choice], take_byte(&on->script));
    else if (choice == 4)
        give(on, take_run(&on->script, sizeof(lstep_datagram)), false);
    else if (choice == 5)
        on->out.outlet.now_us += UINT64_C(1000) << take_byte(&on->script) % 21;
    else
        act_as_the_caller(on);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static stage on;
    const lstep_relay_account account = {
        {address_of("192.0.2.1", 3478), address_of("2001:db8::99", 3478)}, "user", "password", 600};
    if (!size)
        return 0;
    virtual_reset(1);
    on = (stage){.script = {data, size}, .relay.outlet = &on.out.outlet};
    tray_open(&on.out, virtual_now_us());
    lstep_relay_set_account(&on.relay, &account);
    lstep_relay_want(&on.relay, true);
    pump(&on);

    /* The first byte sets how far an honest server goes before the script takes over. */
    const uint8_t opening = take_byte(&on.script) % 4;
    const lstep_bytes script = on.script;
    for (unsigned i = 0; i < lstep_min(opening, 2); i++) {
        on.script = i ? BYTES("\x96\0") : BYTES("\0\0");
        answer(&on, i ? LSTEP_STUN_SUCCESS : LSTEP_STUN_ERROR, 0);
        pump(&on);
    }
    require(lstep_relay_is_up(&on.relay) == (opening >= 2));
    on.script = script;
    for (unsigned i = 0; i < STEPS_MAX && on.script.size; i++) {
        step(&on);
        pump(&on);
    }
    lstep_relay_free(&on.relay);
    return 0;
}
