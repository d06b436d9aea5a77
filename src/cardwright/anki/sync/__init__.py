"""The command's end of a sync. The other end is the add-on."""
