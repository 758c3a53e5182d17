lockstep_suite(internet
  SOURCES test_addresses.c test_invite_codes.c test_lookups.c test_paths.c test_records.c
    test_relay.c test_servers.c test_service.c test_stun.c support/office.c support/tray.c
    ../net/support/clocks.c ../net/support/node.c ../net/support/scene.c ../net/support/virtual.c
  LINK lockstep_service lockstep_checked)

lockstep_suite(internet-transport SOURCES test_transport.c support/mailbox.c)
set_tests_properties(internet-transport PROPERTIES LABELS "unit;threads")
