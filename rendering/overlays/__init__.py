"""What is drawn over the table: arrows, ghosts, shading, rulers and the score."""
