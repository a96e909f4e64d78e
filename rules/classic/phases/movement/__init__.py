"""The Movement phase (K12), and all that the Reserves phase shares with it."""
