"""The computer player of Brigades."""
