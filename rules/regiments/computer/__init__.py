"""The computer opponent. It weighs each choice in victory points, one turn ahead."""
