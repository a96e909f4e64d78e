"""What is drawn over the table: arrows, marks, shading and the score."""
