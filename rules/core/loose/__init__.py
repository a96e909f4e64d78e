"""Units whose models stand apart on round bases."""
