"""The rules, with no Discord, SQL, Pillow, clock or global randomness."""
