"""The phases of Warbands: four to set up, and then six in each side's turn."""
