/* lockstep-rendezvous: the service in lib/service, on UDP. See docs/rendezvous.md. */
#include <errno.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <time.h>

#include "base/text.h"
#include "common/files.h"
#include "common/messages.h"
#include "common/process.h"
#include "options.h"
#include "platform/clock.h"
#include "record/identity_file.h"
#include "service/service.h"
#include "transport/address_text.h"

enum {
    SECRET_FILE_BYTES_MAX = 1024,
    READS_IN_A_ROW_MAX = 256,
    NAP_US = 200000,
    REPORT_US = 60000000
};

static void load_key(const char *path, lstep_credentials *credentials)
{
    lstep_identity identity;
    lstep_failure failure;
    if (lstep_make_identity(&identity))
        give_up(EXIT_FAILURE, "the system gives no random numbers");
    if (lstep_identity_file_load(path, &identity, &failure) ||
        lstep_credentials_make(credentials, &identity, NULL, &failure))
        give_up(EXIT_FAILURE, "%s", failure.text);
    if (!lstep_identity_file_protect(path, &failure))
        complain("%s", failure.text);
}

/* The file's one line, without the blanks that editors put around it. */
static lstep_bytes load_secret(const char *path)
{
    static char text[SECRET_FILE_BYTES_MAX + 2];
    FILE *file = open_file(path, "rb");
    const size_t whole = file ? fread(text, 1, sizeof text - 1, file) : 0;
    if (!file || ferror(file))
        give_up(EXIT_FAILURE, "cannot read %s: %s", path, strerror(errno));
    (void)fclose(file);
    size_t size = 0;
    const char *secret = lstep_text_trim(text, &size);
    if (whole > SECRET_FILE_BYTES_MAX)
        give_up(EXIT_FAILURE, "%s is over %d bytes, too long for a secret", path,
                SECRET_FILE_BYTES_MAX);
    if (!size || strlen(text) != whole || !lstep_text_is_plain(secret, size))
        give_up(EXIT_FAILURE, "%s must hold the secret alone, as one line of UTF-8", path);
    return (lstep_bytes){(const uint8_t *)secret, size};
}

static void find_relay(const char *name, lstep_address relay[LSTEP_FAMILIES])
{
    lstep_addresses found;
    lstep_failure failure;
    if (lstep_resolve_address(name, &found, &failure))
        give_up(failure.result == LSTEP_ERR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE, "--turn: %s",
                failure.text);
    relay[0] = found.items[0];
    for (size_t i = found.count; i--;)
        if (lstep_family_of(&found.items[i].ip) != lstep_family_of(&relay[0].ip))
            relay[1] = found.items[i];
}

static void report(const lstep_service_counts *counts)
{
    printf("clients %" PRIu64 " records %" PRIu64 " handshakes %" PRIu64 " introductions %" PRIu64
           " cookies %" PRIu64 " refused %" PRIu64 " rejected %" PRIu64 "\n",
           counts->clients, counts->records, counts->handshakes, counts->introductions,
           counts->cookies, counts->refused, counts->rejected);
    (void)fflush(stdout);
}

static void serve(lstep_service *service, lstep_outlet *outlet)
{
    lstep_service_counts reported = {0};
    const lstep_service_counts *counts = lstep_service_count(service);
    for (uint64_t report_us = outlet->now_us + REPORT_US; !interrupted();) {
        const uint64_t wall_s = (uint64_t)time(NULL);
        lstep_route from;
        lstep_datagram datagram;
        unsigned reads = 0;
        outlet->now_us = lstep_clock_us();
        for (;
             reads < READS_IN_A_ROW_MAX && lstep_carrier_receive(outlet->carrier, &from, &datagram);
             reads++)
            lstep_service_receive(service, &from, lstep_datagram_bytes(&datagram), wall_s);
        lstep_service_sweep(service);
        if (outlet->now_us >= report_us && memcmp(counts, &reported, sizeof reported) != 0) {
            report_us = outlet->now_us + REPORT_US;
            reported = *counts;
            report(counts);
        }
        const uint64_t due_us = lstep_outlet_release(outlet);
        if (reads < READS_IN_A_ROW_MAX)
            lstep_carrier_wait(outlet->carrier, NULL, lstep_min(due_us - outlet->now_us, NAP_US));
    }
    report(counts);
}

int main(int argc, char **argv)
{
    (void)argc;
    options given;
    options_parse(&given, start_program("lockstep-rendezvous", argv));
    lstep_service_options settings = {.clients_max = (uint32_t)given.clients_max,
                                      .per_address_max = (uint32_t)given.per_address_max,
                                      .account_life_s = (uint32_t)given.turn_life_s};
    if (given.turn) {
        find_relay(given.turn, settings.relay);
        settings.relay_secret = load_secret(given.turn_secret_file);
    }
    load_key(given.key_file, &settings.credentials);

    lstep_carrier carrier;
    lstep_failure failure;
    if (lstep_carrier_open(
            &carrier,
            &(lstep_carrier_options){.bind_address = given.bind, .port = (uint16_t)given.port},
            &failure))
        give_up(failure.result == LSTEP_ERR_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE, "%s",
                failure.text);
    lstep_outlet outlet = {.carrier = &carrier, .now_us = lstep_clock_us()};
    lstep_service *service = lstep_service_new(&settings, &outlet);
    if (!service)
        give_up(EXIT_FAILURE, "out of memory for --clients-max %" PRIu64, given.clients_max);

    char key[2 * LSTEP_KEY_BYTES + 1];
    catch_interrupts();
    printf("key %s\nlistening on UDP port %u\n",
           sodium_bin2hex(key, sizeof key, settings.credentials.public_key.bytes, LSTEP_KEY_BYTES),
           (unsigned)lstep_udp_port(&carrier.udp));
    (void)fflush(stdout);
    serve(service, &outlet);
    lstep_service_free(service);
    lstep_outlet_free(&outlet);
    lstep_carrier_close(&carrier);
    return EXIT_SUCCESS;
}
