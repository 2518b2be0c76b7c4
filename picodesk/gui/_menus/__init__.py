"""Every command, with its key. The sheet of shortcuts is read from these menus."""
