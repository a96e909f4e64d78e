"""The computer player of Squads."""
