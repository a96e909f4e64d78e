"""The computer player, and the estimates that also rank a player's options."""
