"""The private panel, in which a player gives and plans orders by tapping."""
