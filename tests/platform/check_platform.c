/* Usage: check-platform [FOLDER]
 *
 * What lib/platform promises on every system, as a plain program so that it runs where Criterion
 * does not. It makes its files in FOLDER, or else the current one, and removes them. */
#include "duel.h"
#include "platform/clock.h"
#include "platform/doorbell.h"
#include "platform/network.h"
#include "platform/process.h"
#include "platform/socket.h"
#include "platform/thread.h"
#include "record/disk.h"
#include "record/identity_file.h"

#ifdef _WIN32
#include "platform/windows/calls.h"
#endif

/* Never reached unless the code is wrong. */
enum { PATIENCE_US = 60000000, NAP_US = 20000 };

static const char *folder = ".";
static const lstep_socket no_socket;

static lstep_bytes bytes_of(const char *text)
{
    return (lstep_bytes){(const uint8_t *)text, strlen(text)};
}

static void check_clock(void)
{
    const uint64_t start_us = lstep_clock_us();
    lstep_clock_sleep(NAP_US);
    REQUIRE(start_us && lstep_clock_us() - start_us >= NAP_US / 2);
}

typedef struct errand {
    lstep_thread thread;
    lstep_waiter waiter;
    bool is_done;
} errand;

static void *run_errand(void *argument)
{
    errand *shared = argument;
    lstep_thread_lock(&shared->thread);
    shared->is_done = true;
    lstep_thread_unlock(&shared->thread);
    lstep_thread_signal(&shared->thread);
    lstep_waiter_wake(&shared->waiter);
    return NULL;
}

static void check_waking(void)
{
    errand shared = {0};
    lstep_system_error error;
    const uint64_t start_us = lstep_clock_us();
    REQUIRE(lstep_waiter_open(&shared.waiter, &error));
    REQUIRE(lstep_thread_start(&shared.thread, run_errand, &shared));
    lstep_thread_lock(&shared.thread);
    while (!shared.is_done)
        lstep_thread_await(&shared.thread, PATIENCE_US);
    lstep_thread_await(&shared.thread, 1);
    lstep_thread_await(&shared.thread, 1); /* With no signal left, only the time ends this. */
    lstep_thread_unlock(&shared.thread);
    lstep_waiter_wait(&shared.waiter, NULL, 0, PATIENCE_US);
    lstep_thread_join(&shared.thread);

    const uint64_t woken_us = lstep_clock_us();
    lstep_waiter_wait(&shared.waiter, NULL, 0, NAP_US);
    REQUIRE(woken_us - start_us < PATIENCE_US && lstep_clock_us() - woken_us >= NAP_US / 2);
    lstep_waiter_close(&shared.waiter);
}

static bool send_to(const lstep_socket *through, lstep_address to, lstep_bytes datagram)
{
    return lstep_socket_send(through, &(lstep_route){.address = to}, datagram);
}

static lstep_socket open_socket(void)
{
    lstep_socket made;
    lstep_system_error error;
    REQUIRE(lstep_socket_open(&made, lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, 0), LSTEP_SOCKET_LINKS,
                              &error));
    return made;
}

static void check_sockets(void)
{
    lstep_socket sender = open_socket();
    lstep_socket receiver = open_socket();
    lstep_socket other = open_socket();
    lstep_waiter waiter;
    lstep_system_error error = {""};
    REQUIRE(lstep_waiter_open(&waiter, &error));

    /* The answer from a closed port must not stand between the receiver and its datagrams. */
    const lstep_address closed = other.address;
    lstep_socket_close(&other);
    REQUIRE(send_to(&receiver, closed, bytes_of("anyone?")));
    REQUIRE(!lstep_socket_open(&other, receiver.address, LSTEP_SOCKET_LINKS, &error));
    REQUIRE(!other.is_open && error.text[0]);

    static const char *const sent[] = {"", "too long", "fits"};
    for (size_t i = 0; i < LSTEP_COUNT_OF(sent); i++)
        REQUIRE(send_to(&sender, receiver.address, bytes_of(sent[i])));
    const uint64_t start_us = lstep_clock_us();
    lstep_route from;
    char data[4];
    size_t size = 0;
    for (size_t i = 0; i < LSTEP_COUNT_OF(sent); i++) {
        do {
            lstep_waiter_wait(&waiter, (const lstep_socket *[]){&no_socket, &receiver}, 2,
                              PATIENCE_US);
            REQUIRE(lstep_clock_us() - start_us < PATIENCE_US);
            size = sizeof data;
        } while (!lstep_socket_receive(&receiver, &from, data, &size));
        REQUIRE(lstep_same_address(&from.address, &sender.address));
        REQUIRE(i < 2 ? size == 0 : size == 4 && memcmp(data, "fits", 4) == 0);
    }
    REQUIRE(!lstep_socket_receive(&receiver, &from, data, &size));
    lstep_waiter_close(&waiter);
    lstep_socket_close(&sender);
    lstep_socket_close(&receiver);
}

static void check_doorbell(void)
{
    lstep_doorbell bell;
    lstep_system_error error;
    REQUIRE(lstep_doorbell_open(&bell, &error));
    /* Another socket lends the call that Windows receives with. */
    lstep_socket lender = open_socket();
    const lstep_socket reader = {.is_open = true, .handle = bell.reader, .receive = lender.receive};
    lstep_route from;
    char data[4];
    size_t size = sizeof data;
    lstep_doorbell_ring(&bell);
    REQUIRE(lstep_socket_receive(&reader, &from, data, &size) && size == 1);
    REQUIRE(!lstep_socket_receive(&reader, &from, data, &size));
    lstep_doorbell_close(&bell);
    lstep_socket_close(&lender);
}

static lstep_route await_datagram(const lstep_socket *receiver)
{
    const uint64_t start_us = lstep_clock_us();
    lstep_route from;
    char data[8];
    for (size_t size = sizeof data; !lstep_socket_receive(receiver, &from, data, &size);) {
        REQUIRE(lstep_clock_us() - start_us < PATIENCE_US);
        lstep_clock_sleep(1000);
    }
    return from;
}

/* Wine's WSASendMsg() drops the control message that names the source. */
static bool can_choose_source(void)
{
#ifdef _WIN32
    return !GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version");
#else
    return true;
#endif
}

static void check_answer_leaves_from(lstep_ip own, lstep_ip any, lstep_ip dialled)
{
    lstep_socket caller;
    lstep_socket called;
    lstep_system_error error;
    if (!lstep_socket_open(&caller, lstep_ip_address(own, 0), LSTEP_SOCKET_LINKS, &error)) {
        REQUIRE(!lstep_ip_is_v4(&own));
        printf("skipped: this machine has no IPv6 (%s)\n", error.text);
        return;
    }
    REQUIRE(lstep_socket_open(&called, lstep_ip_address(any, 0), LSTEP_SOCKET_LINKS, &error));
    const lstep_address target = lstep_ip_address(dialled, called.address.port);
    REQUIRE(send_to(&caller, target, bytes_of("hello")));
    const lstep_route back = await_datagram(&called);
    REQUIRE(lstep_same_ip(&back.local, &dialled) &&
            lstep_socket_send(&called, &back, bytes_of("yes")));
    const lstep_route answer = await_datagram(&caller);
    if (can_choose_source() || lstep_same_ip(&own, &dialled))
        REQUIRE(lstep_same_address(&answer.address, &target));
    else
        puts("skipped: Wine cannot answer from a chosen address");
    lstep_socket_close(&caller);
    lstep_socket_close(&called);
}

static void check_networks(void)
{
    const lstep_ip loopback = lstep_ipv4(LSTEP_LOOPBACK_IPV4);
    const lstep_ip loopback6 = {{[15] = 1}};
    check_answer_leaves_from(loopback, lstep_ipv4(0), lstep_ipv4(LSTEP_LOOPBACK_IPV4 + 8));
    check_answer_leaves_from(loopback6, (lstep_ip){{0}}, loopback6);

    lstep_addresses found = {0};
    lstep_address address;
    char text[LSTEP_IP_TEXT_BYTES];
    REQUIRE(lstep_ip_from_text("127.0.0.1", &address) && lstep_same_ip(&address.ip, &loopback));
    REQUIRE(!lstep_ip_from_text("127.0.0.256", &address));
    REQUIRE(lstep_ip_from_text("FE80:0::1%1", &address) && address.scope == 1);
    lstep_ip_to_text(&address.ip, text);
    REQUIRE(strcmp(text, "fe80::1") == 0);
    lstep_look_up_name("127.0.0.1", 1, &found);
    REQUIRE(found.count == 1 && lstep_same_ip(&found.items[0].ip, &loopback));

    lstep_interface interfaces[LSTEP_INTERFACES_MAX];
    size_t at = lstep_list_interfaces(interfaces);
    while (at && !lstep_same_ip(&interfaces[at - 1].ip, &loopback))
        at--;
    REQUIRE(at && interfaces[at - 1].prefix_bits == 96 + 8 && !interfaces[at - 1].broadcasts);
}

static void path_of(char path[LSTEP_PATH_BYTES], const char *name)
{
    (void)snprintf(path, LSTEP_PATH_BYTES, "%s/%s", folder, name);
}

static void publish(lstep_disk_file *file, const char *path, lstep_disk_policy policy,
                    const char *text)
{
    lstep_failure failure = {0};
    if (lstep_disk_create(file, path, policy, &failure) ||
        lstep_disk_append(file, bytes_of(text), &failure) ||
        lstep_disk_publish(file, policy, &failure))
        puts(failure.text);
    REQUIRE(!failure.result);
}

static bool holds(const lstep_disk_file *file, const char *text)
{
    char found[16] = "";
    return file->size == strlen(text) && !lstep_disk_read(file, 0, found, strlen(text), NULL) &&
           strcmp(found, text) == 0;
}

static void check_replacing(const char *name)
{
    static lstep_disk_file writers[3];
    static lstep_disk_file readers[3];
    static const char *const texts[] = {"first", "second", "third"};
    char path[LSTEP_PATH_BYTES];
    path_of(path, name);
    lstep_path_remove(path);
    REQUIRE(lstep_disk_is_missing(path));
    /* Each replaces a file that is still open, both for writing and for reading. */
    for (size_t i = 0; i < 3; i++) {
        publish(&writers[i], path, LSTEP_DISK_REPLACE, texts[i]);
        REQUIRE(!lstep_disk_open(&readers[i], path, NULL));
    }
    for (size_t i = 0; i < 3; i++) {
        REQUIRE(holds(&readers[i], texts[i]));
        REQUIRE(lstep_disk_is_at(&writers[i], path) == (i == 2));
        lstep_disk_close(&readers[i]);
    }
    REQUIRE(!lstep_disk_overwrite(&writers[2], 0, bytes_of("T"), NULL));
    REQUIRE(!lstep_disk_append(&writers[2], bytes_of("!"), NULL));
    REQUIRE(!lstep_disk_open(readers, path, NULL) && holds(readers, "Third!"));
    REQUIRE(lstep_disk_read(readers, 6, &(char){0}, 1, NULL) == LSTEP_ERR_FILE);
    lstep_disk_close(readers);
    for (size_t i = 0; i < 3; i++)
        lstep_disk_close(&writers[i]);
    lstep_path_remove(path);
    REQUIRE(lstep_disk_is_missing(path));
}

static void check_files(void)
{
    check_replacing("Zo\xC3\xAB \xE6\x98\x9F \xF0\x9F\x9A\x80.save");
    char long_name[251] = ""; /* With its folder, past Windows' usual limit of 260. */
    check_replacing(memset(long_name, 'x', sizeof long_name - 1));

    lstep_disk_file file;
    lstep_failure failure;
    char path[LSTEP_PATH_BYTES];
    REQUIRE(lstep_disk_open(&file, folder, &failure) && strstr(failure.text, "a directory"));
    lstep_disk_close(&file);
    REQUIRE(lstep_disk_create(&file, folder, LSTEP_DISK_REPLACE, &failure) &&
            strstr(failure.text, "a directory"));
    path_of(path, "no such folder/save");
    REQUIRE(lstep_disk_create(&file, path, LSTEP_DISK_REPLACE, &failure) == LSTEP_ERR_FILE);
    REQUIRE(strstr(failure.text, "save\": ") && strstr(failure.text, "save\": ")[7]);

    path_of(path, "draft");
    REQUIRE(!lstep_disk_create(&file, path, LSTEP_DISK_REPLACE, NULL));
    REQUIRE(!lstep_disk_is_missing(file.draft_path));
    lstep_disk_close(&file);
    REQUIRE(lstep_disk_is_missing(file.draft_path) && lstep_disk_is_missing(path));

    lstep_file_status status;
    const char *nowhere = !lstep_path_status("NUL", &status) && status.kind ? "NUL" : "/dev/null";
    REQUIRE(!lstep_path_status(nowhere, &status) && status.kind == LSTEP_FILE_DEVICE);
    publish(&file, nowhere, LSTEP_DISK_REPLACE, "nothing");
    lstep_disk_close(&file);
}

static void check_secrets(void)
{
    lstep_disk_file file;
    lstep_identity first = {{1}};
    lstep_identity second = {{2}};
    char path[LSTEP_PATH_BYTES];
    path_of(path, "\xD0\xBA\xD0\xBB\xD1\x8E\xD1\x87");
    lstep_path_remove(path);
    REQUIRE(!lstep_identity_file_load(path, &first, NULL));
    publish(&file, path, LSTEP_DISK_SECRET, "a rival's");
    lstep_disk_close(&file);
    REQUIRE(!lstep_identity_file_load(path, &second, NULL) && second.secret[0] == 1);
    lstep_path_remove(path);

    publish(&file, path, LSTEP_DISK_REPLACE, "open to all");
    lstep_disk_close(&file);
    REQUIRE(!lstep_disk_make_private(path, NULL));
    REQUIRE(!lstep_disk_open(&file, path, NULL) && holds(&file, "open to all"));
    lstep_disk_close(&file);
    lstep_path_remove(path);
}

static bool is_listed(const char *game, uint16_t port, duel *match)
{
    const lstep_browser_config config = {sizeof config, 0, game, "127.0.0.1\r\n"};
    lstep_browser *browser = NULL;
    char address[32];
    (void)snprintf(address, sizeof address, "127.0.0.1:%u", port);
    REQUIRE(!lstep_browser_open(&config, &browser));
    for (int frame = 0; frame < FRAMES_MAX && !lstep_browser_poll(browser); frame++)
        duellist_frame(&match->host, frame);
    const lstep_listing *listing = lstep_browser_match(browser, 0);
    const bool is_so = listing && strcmp(listing->address, address) == 0;
    lstep_browser_close(browser);
    return is_so;
}

static void check_match(uint32_t flags)
{
    char game[LSTEP_NAME_MAX + 1];
    (void)snprintf(game, sizeof game, "duel %u", (unsigned)lstep_process_id());
    lstep_config config = duel_config(flags | LSTEP_ANNOUNCE);
    config.game = game;
    config.bind_address = "\xC2\xA0 127.0.0.1\r\n";
    duel match;
    REQUIRE(duel_open(&match, config) && duel_play(&match, 10));
    REQUIRE(is_listed(game, lstep_port(match.host.session), &match));
    duel_close(&match);
}

typedef struct ration {
    unsigned allocations;
    unsigned failing;
    int blocks;
} ration;

static void *reallocate(void *user, void *memory, size_t size)
{
    ration *books = user;
    if (size && ++books->allocations == books->failing)
        return NULL;
    books->blocks += !memory - !size;
    if (size)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

/* With a private ENet, its allocations are among these. Only a failure in the
 * making of a link is got over, by dialling again. */
static void check_each_allocation_may_fail(void)
{
    unsigned reported = 0;
    for (unsigned failing = 1;; failing++) {
        ration books = {.failing = failing};
        const lstep_allocator allocator = {reallocate, &books};
        lstep_config config = duel_config(LSTEP_NO_THREAD);
        config.allocator = &allocator;
        duel match;
        const bool played = duel_open(&match, config) && duel_play(&match, 1);
        const bool was_told =
            match.host.failure == LSTEP_ERR_MEMORY || match.guest.failure == LSTEP_ERR_MEMORY;
        duel_close(&match);
        if (!played && !was_told)
            printf("allocation %u gave %s and %s\n", failing, lstep_result_name(match.host.failure),
                   lstep_result_name(match.guest.failure));
        REQUIRE((played || was_told) && books.blocks == 0);
        reported += was_told;
        if (books.allocations < failing) {
            printf("%u of %u failed allocations were reported\n", reported, failing - 1);
            REQUIRE(reported > failing * 9 / 10);
            return;
        }
    }
}

int main(int argc, char **argv)
{
    folder = argc > 1 ? argv[1] : folder;
    check_clock();
    check_waking();
    check_sockets();
    check_doorbell();
    check_networks();
    check_files();
    check_secrets();
    check_match(0);
    check_match(LSTEP_NO_THREAD);
    check_each_allocation_may_fail();
    return 0;
}
