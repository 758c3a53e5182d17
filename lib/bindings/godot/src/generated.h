/* Written by lib/bindings/generator/main.py. Do not edit. */
/* clang-format off */
#ifndef GODOT_GENERATED_H
#define GODOT_GENERATED_H

#include "classes.h"

enum { CLASS_COUNT = 37 };
extern const class_info *const all_classes[CLASS_COUNT];

extern const class_info notice_class;

extern const class_info start_info_class;

extern const class_info turn_class;
extern const class_hooks turn_hooks;
void turn_get_input(method_call *call);

extern const class_info command_class;

extern const class_info receipt_class;

extern const class_info side_change_class;

extern const class_info world_copy_class;

extern const class_info waiting_class;

extern const class_info message_class;

extern const class_info missed_class;

extern const class_info pause_info_class;

extern const class_info roles_class;

extern const class_info snapshot_class;

extern const class_info progress_class;

extern const class_info desync_class;

extern const class_info content_info_class;

extern const class_info match_info_class;

extern const class_info side_info_class;

extern const class_info peer_info_class;

extern const class_info stats_class;

extern const class_info invite_info_class;

extern const class_info path_info_class;

extern const class_info file_info_class;

extern const class_info lockstep_class;
void lockstep_make_identity(method_call *call);

extern const class_info session_class;
extern const class_hooks session_hooks;
void session_open(method_call *call);
void session_close(method_call *call);
void session_is_open(method_call *call);
void session_get_error(method_call *call);
void session_get_error_code(method_call *call);
void session_poll(method_call *call);
void session_auto_poll(method_call *call);
void session_join_address(method_call *call);
void session_get_own_addresses(method_call *call);
void session_get_sides(method_call *call);
void session_get_peers(method_call *call);
void session_send(method_call *call);
void session_submit(method_call *call);
void session_get_pending(method_call *call);
void session_derive_id(method_call *call);
void session_derive_id_for(method_call *call);
void session_find_id(method_call *call);
void session_reserve_snapshot(method_call *call);
void session_append_snapshot(method_call *call);
void session_commit_snapshot(method_call *call);
void session_get_recorded_sections(method_call *call);

extern const class_info config_class;

extern const class_info limits_class;

extern const class_info start_options_class;

extern const class_info prediction_class;

extern const class_info side_class;
void side_create(method_call *call);

extern const class_info content_class;

extern const class_info remap_class;
extern const class_hooks remap_hooks;
void remap_create(method_call *call);
void remap_map(method_call *call);
void remap_apply(method_call *call);
void remap_apply_strided(method_call *call);
void remap_get_ranges(method_call *call);

extern const class_info range_class;
void range_create(method_call *call);

extern const class_info browser_class;
extern const class_hooks browser_hooks;
void browser_open(method_call *call);
void browser_poll(method_call *call);
void browser_close(method_call *call);
void browser_is_open(method_call *call);

extern const class_info listing_class;

extern const class_info transport_class;

extern const class_info datagram_class;

#endif
