-- The C declarations. lib/bindings/generator/main.py writes this file from the headers.
require("ffi").cdef([[
typedef uint64_t lstep_id;
typedef int32_t lstep_player;
typedef uint32_t lstep_peer;
typedef int lstep_result;
typedef int lstep_content_state;
typedef int lstep_kind;
typedef int lstep_class;
typedef int lstep_side_state;
typedef int lstep_side_reason;
typedef int lstep_drop_reason;
typedef int lstep_mode;
typedef int lstep_phase;
typedef int lstep_event_type;
typedef int lstep_file_kind;
typedef int lstep_path_kind;
typedef struct lstep_session lstep_session;
typedef struct lstep_remap lstep_remap;
typedef struct lstep_browser lstep_browser;
typedef struct lstep_content lstep_content;
typedef struct lstep_content_info lstep_content_info;
typedef struct lstep_range lstep_range;
typedef struct lstep_side lstep_side;
typedef struct lstep_side_change lstep_side_change;
typedef struct lstep_side_info lstep_side_info;
typedef struct lstep_peer_info lstep_peer_info;
typedef struct lstep_stats lstep_stats;
typedef struct lstep_start_options lstep_start_options;
typedef struct lstep_match_info lstep_match_info;
typedef struct lstep_prediction lstep_prediction;
typedef struct lstep_world_copy lstep_world_copy;
typedef struct lstep_command lstep_command;
typedef struct lstep_receipt lstep_receipt;
typedef struct lstep_turn lstep_turn;
typedef struct lstep_notice lstep_notice;
typedef struct lstep_start_info lstep_start_info;
typedef struct lstep_waiting lstep_waiting;
typedef struct lstep_message lstep_message;
typedef struct lstep_missed lstep_missed;
typedef struct lstep_pause_info lstep_pause_info;
typedef struct lstep_roles lstep_roles;
typedef struct lstep_snapshot lstep_snapshot;
typedef struct lstep_progress lstep_progress;
typedef struct lstep_desync lstep_desync;
typedef struct lstep_event lstep_event;
typedef struct lstep_file_info lstep_file_info;
typedef struct lstep_invite_info lstep_invite_info;
typedef struct lstep_path_info lstep_path_info;
typedef struct lstep_browser_config lstep_browser_config;
typedef struct lstep_listing lstep_listing;
typedef struct lstep_transport_address lstep_transport_address;
typedef struct lstep_transport_datagram lstep_transport_datagram;
typedef struct lstep_transport lstep_transport;
typedef struct lstep_allocator lstep_allocator;
typedef struct lstep_identity lstep_identity;
typedef struct lstep_limits lstep_limits;
typedef struct lstep_config lstep_config;
struct lstep_content {
    uint8_t hash[32];
    uint64_t byte_count;
};
struct lstep_content_info {
    uint32_t size;
    uint32_t index;
    lstep_content content;
    lstep_content_state state;
    lstep_peer from;
    uint64_t done_bytes;
    const void *bytes;
};
struct lstep_range {
    lstep_id from;
    lstep_id to;
    uint64_t count;
};
struct lstep_side {
    lstep_player player;
    uint32_t flags;
};
struct lstep_side_change {
    lstep_player player;
    uint32_t flags;
    lstep_side_state state;
    lstep_side_reason reason;
    lstep_peer peer;
};
struct lstep_side_info {
    uint32_t size;
    lstep_player player;
    uint32_t flags;
    lstep_side_state state;
    lstep_peer peer;
    uint32_t commandable;
    uint64_t open_turn;
    const char *reserved_for;
    uint8_t reserved_key[32];
};
struct lstep_peer_info {
    uint32_t size;
    lstep_peer peer;
    uint32_t flags;
    lstep_player player;
    uint32_t round_trip_us;
    uint32_t data_size;
    const void *data;
    const char *name;
    uint8_t key[32];
    uint32_t lag_turns;
    uint32_t content_bytes_missing;
};
struct lstep_stats {
    uint32_t size;
    uint32_t round_trip_us;
    uint32_t loss_ppm;
    uint32_t turns_ready;
    uint32_t lead_us;
    uint32_t buffer_us;
    uint64_t bytes_sent;
    uint64_t packets_sent;
    uint64_t bytes_received;
    uint64_t packets_received;
    uint64_t packets_rejected;
    uint64_t packets_dropped[16];
    uint32_t turns_ahead;
    uint32_t delay_turns;
    uint64_t rewinds;
    uint64_t turns_rerun;
    uint64_t late_inputs;
};
struct lstep_start_options {
    uint32_t size;
    lstep_mode mode;
    uint32_t turn_us;
    uint32_t turn_deadline_ms;
    lstep_id first_id;
    uint64_t seed;
    uint32_t load_deadline_ms;
    uint32_t hint_peers_max;
};
struct lstep_match_info {
    uint32_t size;
    lstep_phase phase;
    uint64_t match_id;
    uint64_t next_turn;
    const void *settings;
    uint32_t settings_size;
    lstep_peer host;
    uint32_t resumed;
    uint32_t paused;
    uint32_t speed_percent;
    uint32_t cut_off;
    uint32_t peer_count;
    uint32_t unready_count;
    uint32_t joinable;
    uint32_t guests_may_pause;
};
struct lstep_prediction {
    uint32_t size;
    uint32_t flags;
    uint32_t window_ms;
    uint32_t delay_turns;
    uint32_t spare_worlds;
    uint32_t rewind_turns;
};
struct lstep_world_copy {
    uint32_t size;
    uint32_t from;
    uint32_t to;
    uint32_t reserved;
};
struct lstep_command {
    uint32_t size;
    lstep_player player;
    uint32_t create_count;
    uint32_t ref_count;
    const lstep_id *refs;
    const void *payload;
    uint32_t payload_size;
    uint32_t reserved;
    lstep_id first_id;
    uint64_t ticket;
};
struct lstep_receipt {
    uint32_t size;
    uint32_t reserved;
    uint64_t ticket;
    lstep_id first_id;
};
struct lstep_turn {
    uint32_t size;
    uint32_t command_count;
    uint64_t number;
    const lstep_side_change *changes;
    const void *commands;
    uint32_t change_count;
    uint32_t flags;
    const void *inputs;
    uint32_t input_count;
    uint32_t reserved;
};
struct lstep_notice {
    uint32_t size;
    lstep_result result;
    const char *text;
};
struct lstep_start_info {
    uint32_t size;
    lstep_mode mode;
    uint32_t turn_us;
    uint32_t turn_deadline_ms;
    uint64_t match_id;
    uint64_t seed;
    lstep_id first_id;
    uint64_t void_from;
    const void *settings;
    const lstep_side *sides;
    uint32_t settings_size;
    uint32_t side_count;
};
struct lstep_waiting {
    uint32_t size;
    uint32_t deadline_ms;
    uint64_t turn;
    const lstep_player *players;
    uint32_t player_count;
    uint32_t loading;
};
struct lstep_message {
    uint32_t size;
    lstep_peer from;
    const void *bytes;
    uint32_t byte_count;
    uint32_t reserved;
};
struct lstep_missed {
    uint32_t size;
    lstep_peer from;
    uint64_t count;
};
struct lstep_pause_info {
    uint32_t size;
    lstep_peer by;
    uint32_t paused;
    uint32_t speed_percent;
};
struct lstep_roles {
    uint32_t size;
    lstep_peer coordinator;
    lstep_peer host;
    lstep_peer previous_coordinator;
    uint64_t match_id;
};
struct lstep_snapshot {
    uint32_t size;
    uint32_t byte_count;
    const void *bytes;
    uint64_t next_turn;
    uint64_t void_from;
};
struct lstep_progress {
    uint32_t size;
    lstep_peer from;
    uint64_t done_bytes;
    uint64_t total_bytes;
};
struct lstep_desync {
    uint32_t size;
    uint32_t peer_count;
    uint64_t turn;
    const lstep_peer *peers;
    const char *section;
    uint64_t right_hash;
    uint64_t wrong_hash;
};
struct lstep_event {
    uint32_t size;
    lstep_event_type type;
    const lstep_remap *remap;
    const lstep_turn *turn;
    const lstep_start_info *start;
    const lstep_notice *notice;
    const lstep_waiting *waiting;
    const lstep_command *dropped;
    const lstep_message *message;
    const lstep_pause_info *pause;
    const lstep_roles *roles;
    const lstep_snapshot *snapshot;
    const lstep_progress *progress;
    const lstep_desync *desync;
    const lstep_missed *missed;
    const lstep_content_info *content;
    const lstep_world_copy *copy;
};
struct lstep_file_info {
    uint32_t size;
    uint32_t format;
    uint64_t match_id;
    uint64_t first_turn;
    uint64_t end_turn;
    uint64_t command_count;
    uint64_t cut_bytes;
    uint32_t snapshot_count;
    uint32_t side_count;
    lstep_mode mode;
    uint32_t turn_us;
    char game[64];
    lstep_file_kind kind;
    uint32_t reserved;
};
struct lstep_invite_info {
    uint32_t size;
    uint32_t listed;
    char code[36];
};
struct lstep_path_info {
    uint32_t size;
    lstep_path_kind kind;
    char address[72];
};
struct lstep_browser_config {
    uint32_t size;
    uint32_t reserved;
    const char *game;
    const char *address;
};
struct lstep_listing {
    uint32_t size;
    uint32_t peer_count;
    uint64_t match_id;
    uint32_t free_sides;
    uint32_t started;
    uint32_t needs_password;
    uint32_t compatible;
    char name[64];
    char game[64];
    char address[72];
    uint32_t needs_invite;
    uint32_t reserved;
};
struct lstep_transport_address {
    uint32_t byte_count;
    uint8_t bytes[32];
};
struct lstep_transport_datagram {
    uint32_t size;
    uint32_t byte_count;
    void *bytes;
    lstep_transport_address remote;
    lstep_transport_address local;
    uint32_t hop_limit;
    uint32_t reserved;
};
struct lstep_transport {
    uint32_t size;
    uint32_t flags;
    void *user;
    int (*send)(void *, const lstep_transport_datagram *);
    int (*receive)(void *, lstep_transport_datagram *);
    void (*wait)(void *, uint64_t);
    void (*wake)(void *);
    uint32_t (*list_addresses)(void *, lstep_transport_address *, uint32_t);
    uint32_t datagram_bytes_max;
    uint32_t reserved;
};
struct lstep_allocator {
    void *(*reallocate)(void *, void *, size_t);
    void *user;
};
struct lstep_identity {
    uint8_t secret[32];
};
struct lstep_limits {
    uint32_t size;
    uint32_t peers_max;
    uint32_t command_bytes_max;
    uint32_t command_refs_max;
    uint32_t command_creates_max;
    uint32_t turn_commands_max;
    uint32_t turn_bytes_max;
    uint32_t pending_commands_max;
    uint32_t pending_bytes_max;
    uint32_t message_bytes_max;
    uint32_t settings_bytes_max;
    uint32_t snapshot_bytes_max;
    uint32_t handshakes_max;
    uint32_t handshakes_per_address_max;
    uint32_t content_bytes_max;
    uint32_t lag_turns_max;
};
struct lstep_config {
    uint32_t size;
    uint32_t flags;
    const char *game;
    const char *name;
    const char *bind_address;
    const char *password;
    const lstep_identity *identity;
    const char *identity_file;
    const lstep_limits *limits;
    const lstep_allocator *allocator;
    uint32_t port;
    uint32_t join_ms;
    uint32_t silence_ms;
    uint32_t absence_ms;
    uint32_t snapshot_turns;
    uint32_t simulated_delay_ms;
    uint32_t simulated_jitter_ms;
    uint32_t simulated_loss_percent;
    uint32_t reservation_ms;
    uint32_t reserved;
    const char *rendezvous;
    const lstep_transport *transport;
};
const char *lstep_result_name(lstep_result result);
const char *lstep_version(void);
lstep_result lstep_name_content(const void *bytes, size_t size, lstep_content *content);
lstep_result lstep_set_content(lstep_session *session, const lstep_content *items, size_t count);
lstep_result lstep_get_content(lstep_session *session, uint32_t index, lstep_content_info *info);
lstep_result lstep_give_content(lstep_session *session, const lstep_content *content, const void
    *bytes, size_t size);
lstep_result lstep_fetch_content(lstep_session *session, const lstep_content *content);
lstep_kind lstep_id_kind(lstep_id id);
lstep_id lstep_resolve(const lstep_session *session, lstep_id id);
lstep_id lstep_derive_id(lstep_session *session);
lstep_result lstep_bind(lstep_session *session, lstep_id id, uint64_t handle);
lstep_result lstep_find(const lstep_session *session, lstep_id id, uint64_t *handle);
lstep_result lstep_unbind(lstep_session *session, lstep_id id);
lstep_result lstep_remap_create(const lstep_range *ranges, size_t count, lstep_remap **remap);
void lstep_remap_destroy(lstep_remap *remap);
void lstep_remap_apply(const lstep_remap *remap, lstep_id *ids, size_t count);
void lstep_remap_apply_strided(const lstep_remap *remap, void *first, size_t stride, size_t count);
const lstep_range *lstep_remap_range(const lstep_remap *remap, size_t index);
lstep_class lstep_player_class(lstep_player player);
lstep_result lstep_get_side(lstep_session *session, lstep_player player, lstep_side_info *info);
lstep_player lstep_next_side(const lstep_session *session, lstep_player after);
lstep_result lstep_get_peer(lstep_session *session, lstep_peer peer, lstep_peer_info *info);
lstep_peer lstep_next_peer(const lstep_session *session, lstep_peer after);
lstep_peer lstep_self(const lstep_session *session);
const char *lstep_drop_reason_name(lstep_drop_reason reason);
lstep_result lstep_get_stats(lstep_session *session, lstep_stats *stats);
lstep_result lstep_get_match(lstep_session *session, lstep_match_info *info);
lstep_result lstep_set_sides(lstep_session *session, const lstep_side *sides, size_t count);
lstep_result lstep_claim(lstep_session *session, lstep_player player);
lstep_result lstep_release(lstep_session *session, lstep_player player);
lstep_result lstep_set_settings(lstep_session *session, const void *bytes, size_t size);
lstep_result lstep_set_peer_data(lstep_session *session, const void *bytes, size_t size);
lstep_result lstep_ready(lstep_session *session, int ready);
lstep_result lstep_clear_ready(lstep_session *session);
lstep_result lstep_set_joinable(lstep_session *session, int joinable);
lstep_result lstep_start(lstep_session *session, const lstep_start_options *options);
lstep_result lstep_loaded(lstep_session *session);
lstep_result lstep_kick(lstep_session *session, lstep_peer peer);
lstep_result lstep_finish(lstep_session *session);
lstep_result lstep_send(lstep_session *session, const lstep_peer *to, size_t count, const void
    *bytes, size_t size);
lstep_result lstep_predict(lstep_session *session, const lstep_prediction *prediction);
uint32_t lstep_shown_world(const lstep_session *session);
lstep_id lstep_derive_id_for(lstep_session *session, lstep_id cause, uint64_t tag);
lstep_id lstep_lasting_id(lstep_session *session, lstep_id id);
lstep_id lstep_guessed_id(const lstep_session *session, lstep_id id);
int lstep_first_time(lstep_session *session, lstep_id cause, uint64_t tag);
const lstep_command *lstep_turn_command(const lstep_turn *turn, uint32_t index);
lstep_result lstep_set_input(lstep_session *session, lstep_player player, const void *bytes, size_t
    size);
const void *lstep_turn_input(const lstep_turn *turn, lstep_player player);
lstep_result lstep_submit(lstep_session *session, const lstep_command *command, lstep_receipt
    *receipt);
lstep_result lstep_cancel(lstep_session *session, uint64_t ticket);
lstep_result lstep_end_turn(lstep_session *session, lstep_player player, uint64_t turn);
lstep_result lstep_reopen_turn(lstep_session *session, lstep_player player, uint64_t turn);
const lstep_command *lstep_pending(lstep_session *session, uint64_t after_ticket);
lstep_result lstep_hold_turns(lstep_session *session, int hold);
lstep_result lstep_pause(lstep_session *session, int paused);
lstep_result lstep_allow_pause(lstep_session *session, lstep_peer peer, int allowed);
lstep_result lstep_set_speed(lstep_session *session, uint32_t percent);
double lstep_turn_fraction(const lstep_session *session);
const lstep_event *lstep_poll(lstep_session *session);
int lstep_wait(lstep_session *session, uint32_t timeout_ms);
lstep_result lstep_record(lstep_session *session, const char *path);
lstep_result lstep_save(lstep_session *session, const char *path);
lstep_result lstep_save_in_background(lstep_session *session, const char *path);
lstep_result lstep_resume(lstep_session *session, const char *path);
lstep_result lstep_play(lstep_session *session, const char *path);
lstep_result lstep_seek(lstep_session *session, uint64_t turn);
lstep_result lstep_replay_info(lstep_session *session, const char *path, lstep_file_info *info);
const char *lstep_recorded_section(const lstep_session *session, uint32_t index, uint64_t *hash);
lstep_result lstep_get_invite(lstep_session *session, lstep_invite_info *info);
lstep_result lstep_renew_invite(lstep_session *session);
lstep_result lstep_check_invite(const char *text);
const char *lstep_path_kind_name(lstep_path_kind kind);
lstep_result lstep_get_path(lstep_session *session, lstep_peer peer, lstep_path_info *info);
const char *lstep_own_address(lstep_session *session, uint32_t index);
lstep_result lstep_browser_open(const lstep_browser_config *config, lstep_browser **browser);
size_t lstep_browser_poll(lstep_browser *browser);
const lstep_listing *lstep_browser_match(const lstep_browser *browser, size_t index);
void lstep_browser_close(lstep_browser *browser);
lstep_peer lstep_coordinator(const lstep_session *session);
lstep_result lstep_appoint(lstep_session *session, lstep_peer peer);
lstep_result lstep_transfer_host(lstep_session *session, lstep_peer peer);
lstep_result lstep_continue(lstep_session *session);
lstep_result lstep_join_address(lstep_session *session, const lstep_transport_address *address);
lstep_result lstep_open(const lstep_config *config, lstep_session **session);
lstep_result lstep_host(lstep_session *session);
lstep_result lstep_join(lstep_session *session, const char *address);
lstep_result lstep_leave(lstep_session *session);
void lstep_close(lstep_session *session);
lstep_result lstep_simulate_network(lstep_session *session, uint32_t delay_ms, uint32_t jitter_ms,
    uint32_t loss_percent);
uint16_t lstep_port(const lstep_session *session);
lstep_result lstep_make_identity(lstep_identity *identity);
const char *lstep_error(const lstep_session *session);
uint64_t lstep_hash(const void *bytes, size_t size);
lstep_result lstep_report_state(lstep_session *session, uint64_t turn, const char *section, uint64_t
    hash);
lstep_result lstep_give_snapshot(lstep_session *session, uint64_t next_turn, const void *bytes,
    size_t size);
lstep_result lstep_reserve_snapshot(lstep_session *session, size_t capacity, void **bytes);
lstep_result lstep_commit_snapshot(lstep_session *session, uint64_t next_turn, size_t size);
]])

local raw = { version = "1.1.0" }

raw.constants = {
    LSTEP_FOREVER = 4294967295,
    LSTEP_TURN_NONE = 18446744073709551615ULL,
    LSTEP_NAME_MAX = 63,
    LSTEP_ADDRESS_MAX = 71,
    LSTEP_KEY_BYTES = 32,
    LSTEP_ID_NONE = 0,
    LSTEP_PLAYER_NONE = 0,
    LSTEP_PEER_NONE = 0,
    LSTEP_CONTENT_MAX = 256,
    LSTEP_CONTENT_HASH_BYTES = 32,
    LSTEP_ID_GLOBAL_MIN = 1,
    LSTEP_ID_DERIVED_MIN = 2251799813685248,
    LSTEP_ID_PROVISIONAL_MIN = 4503599627370496,
    LSTEP_ID_END = 9007199254740992,
    LSTEP_PLAYER_OBSERVER = 1,
    LSTEP_PLAYER_PLAYABLE_MIN = 128,
    LSTEP_PLAYER_NEUTRAL = 256,
    LSTEP_PLAYER_END = 512,
    LSTEP_SIDE_LOCKED = 1,
    LSTEP_SIDE_AI = 2,
    LSTEP_SIDE_REFEREE = 4,
    LSTEP_SIDE_STAND_IN = 8,
    LSTEP_PEER_OBSERVER = 1,
    LSTEP_PEER_READY = 2,
    LSTEP_PEER_LOADED = 4,
    LSTEP_PEER_SILENT = 8,
    LSTEP_PEER_VOTER = 16,
    LSTEP_PEER_HOST = 32,
    LSTEP_PEER_COORDINATOR = 64,
    LSTEP_PEER_DESYNCED = 128,
    LSTEP_PEER_MAY_PAUSE = 256,
    LSTEP_DROP_REASONS_MAX = 16,
    LSTEP_PEER_DATA_MAX = 1024,
    LSTEP_PLAYER_ANY = 2147483647,
    LSTEP_WORLD_VERIFIED = 0,
    LSTEP_WORLD_PREDICTED = 1,
    LSTEP_SPARE_WORLDS_MAX = 32,
    LSTEP_PREDICT_CHECK = 1,
    LSTEP_PREDICT_PARTIAL = 2,
    LSTEP_TURN_PREDICTED = 1,
    LSTEP_TURN_AGAIN = 2,
    LSTEP_INPUT_BYTES_MAX = 64,
    LSTEP_SPEED_FLAT_OUT = 4294967295,
    LSTEP_INVITE_MAX = 35,
    LSTEP_TRANSPORT_ADDRESS_MAX = 32,
    LSTEP_TRANSPORT_IP = 1,
    LSTEP_NO_THREAD = 1,
    LSTEP_OBSERVER = 2,
    LSTEP_SNAPSHOTS = 4,
    LSTEP_ANNOUNCE = 8,
    LSTEP_DEDICATED = 16,
    LSTEP_OFFLINE = 32,
    LSTEP_TAKE_OVER = 64,
    LSTEP_RELAY_ONLY = 128,
    LSTEP_ADMIT_BY_ADDRESS = 256,
    LSTEP_SECTIONS_MAX = 32,
}

raw.enums = {
    lstep_result = {
        LSTEP_OK = 0,
        LSTEP_ERR_ARGUMENT = 1,
        LSTEP_ERR_STATE = 2,
        LSTEP_ERR_MEMORY = 3,
        LSTEP_ERR_TOO_BIG = 4,
        LSTEP_ERR_FULL = 5,
        LSTEP_ERR_NOT_FOUND = 6,
        LSTEP_ERR_NOT_YOURS = 7,
        LSTEP_ERR_NOT_HOST = 8,
        LSTEP_ERR_TAKEN = 9,
        LSTEP_ERR_NOT_READY = 10,
        LSTEP_ERR_TOO_LATE = 11,
        LSTEP_ERR_NET = 12,
        LSTEP_ERR_TIMEOUT = 13,
        LSTEP_ERR_PASSWORD = 14,
        LSTEP_ERR_MATCH_FULL = 15,
        LSTEP_ERR_GAME = 16,
        LSTEP_ERR_VERSION = 17,
        LSTEP_ERR_KICKED = 18,
        LSTEP_ERR_REPLACED = 19,
        LSTEP_ERR_CLOSED = 20,
        LSTEP_ERR_PROTOCOL = 21,
        LSTEP_ERR_FILE = 22,
        LSTEP_ERR_DAMAGED = 23,
        LSTEP_ERR_NO_MATCH = 24,
        LSTEP_ERR_NO_SERVICE = 25,
        LSTEP_ERR_NOT_INVITED = 26,
        LSTEP_ERR_DESYNC = 27,
    },
    lstep_content_state = {
        LSTEP_CONTENT_WANTED = 0,
        LSTEP_CONTENT_CHECKING = 1,
        LSTEP_CONTENT_FETCHING = 2,
        LSTEP_CONTENT_READY = 3,
    },
    lstep_kind = {
        LSTEP_KIND_NONE = 0,
        LSTEP_KIND_GLOBAL = 1,
        LSTEP_KIND_DERIVED = 2,
        LSTEP_KIND_PROVISIONAL = 3,
        LSTEP_KIND_INVALID = 4,
    },
    lstep_class = {
        LSTEP_CLASS_INVALID = 0,
        LSTEP_CLASS_NONE = 1,
        LSTEP_CLASS_OBSERVER = 2,
        LSTEP_CLASS_PLAYABLE = 3,
        LSTEP_CLASS_UNPLAYABLE = 4,
        LSTEP_CLASS_RESERVED = 5,
    },
    lstep_side_state = {
        LSTEP_SIDE_OPEN = 0,
        LSTEP_SIDE_CONTROLLED = 1,
        LSTEP_SIDE_ABSENT = 2,
        LSTEP_SIDE_AUTOMATIC = 3,
    },
    lstep_side_reason = {
        LSTEP_REASON_NONE = 0,
        LSTEP_REASON_CLAIMED = 1,
        LSTEP_REASON_RELEASED = 2,
        LSTEP_REASON_LEFT = 3,
        LSTEP_REASON_KICKED = 4,
        LSTEP_REASON_SILENT = 5,
        LSTEP_REASON_RETURNED = 6,
        LSTEP_REASON_TIMED_OUT = 7,
        LSTEP_REASON_DECLARED = 8,
        LSTEP_REASON_RESUMED = 9,
    },
    lstep_drop_reason = {
        LSTEP_DROP_NONE = 0,
        LSTEP_DROP_MALFORMED = 1,
        LSTEP_DROP_LINK_CLOSED = 2,
        LSTEP_DROP_OTHER_MATCH = 3,
        LSTEP_DROP_NOT_MEMBER = 4,
        LSTEP_DROP_NOT_ALLOWED = 5,
        LSTEP_DROP_OLD_EPOCH = 6,
        LSTEP_DROP_OLD_STREAM = 7,
        LSTEP_DROP_UNEXPECTED = 8,
    },
    lstep_mode = {
        LSTEP_MODE_WAIT = 0,
        LSTEP_MODE_CLOCK = 1,
    },
    lstep_phase = {
        LSTEP_PHASE_NONE = 0,
        LSTEP_PHASE_LOBBY = 1,
        LSTEP_PHASE_LOADING = 2,
        LSTEP_PHASE_RUNNING = 3,
    },
    lstep_event_type = {
        LSTEP_EVENT_JOINED = 1,
        LSTEP_EVENT_REFUSED = 2,
        LSTEP_EVENT_LOBBY = 3,
        LSTEP_EVENT_START = 4,
        LSTEP_EVENT_TURN = 5,
        LSTEP_EVENT_WAITING = 6,
        LSTEP_EVENT_DROPPED = 7,
        LSTEP_EVENT_MESSAGE = 8,
        LSTEP_EVENT_PAUSE = 9,
        LSTEP_EVENT_COORDINATOR = 10,
        LSTEP_EVENT_CUT_OFF = 11,
        LSTEP_EVENT_RECONNECTED = 12,
        LSTEP_EVENT_SNAPSHOT_WANTED = 13,
        LSTEP_EVENT_SNAPSHOT = 14,
        LSTEP_EVENT_PROGRESS = 15,
        LSTEP_EVENT_DESYNC = 16,
        LSTEP_EVENT_LOG = 17,
        LSTEP_EVENT_ENDED = 18,
        LSTEP_EVENT_COPY = 19,
        LSTEP_EVENT_PREDICT = 20,
        LSTEP_EVENT_MISSED = 21,
        LSTEP_EVENT_INVITE = 22,
        LSTEP_EVENT_SAVED = 23,
        LSTEP_EVENT_CONTENT_WANTED = 24,
        LSTEP_EVENT_CONTENT_PROGRESS = 25,
        LSTEP_EVENT_CONTENT = 26,
    },
    lstep_file_kind = {
        LSTEP_FILE_UNMARKED = 0,
        LSTEP_FILE_RECORDING = 1,
        LSTEP_FILE_SAVE = 2,
    },
    lstep_path_kind = {
        LSTEP_PATH_NONE = 0,
        LSTEP_PATH_LAN = 1,
        LSTEP_PATH_IPV6 = 2,
        LSTEP_PATH_IPV4 = 3,
        LSTEP_PATH_RELAYED = 4,
        LSTEP_PATH_TRANSPORT = 5,
    },
}

return raw
