"""The words of an attack, as clauses that each turn some text into tokens."""
