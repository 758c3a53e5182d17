list(APPEND sources ../internet/support/tray.c ../net/support/virtual.c)
