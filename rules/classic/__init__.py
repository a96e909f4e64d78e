"""Classic: ranked fantasy battles, a whole army at a time."""
