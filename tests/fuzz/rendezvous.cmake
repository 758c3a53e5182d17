list(APPEND sources ../internet/support/office.c ../internet/support/tray.c
  ../net/support/virtual.c)
set(link lockstep_service lockstep_checked)
