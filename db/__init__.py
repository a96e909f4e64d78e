"""Storage. All SQL lives here."""
