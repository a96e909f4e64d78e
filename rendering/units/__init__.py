"""Units on the table: their models, bases and trays."""
