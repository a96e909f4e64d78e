"""The Charge phase, and the answers to a charge that interrupt it."""
