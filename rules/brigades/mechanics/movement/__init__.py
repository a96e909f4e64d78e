"""The ways that stands move: marches, charges, retreats and pushes."""
