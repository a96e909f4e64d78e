"""Units on the table: their models, bases, trays and ghosts."""
