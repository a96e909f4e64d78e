"""The computer opponent. It weighs each choice in the points that decide the battle."""
