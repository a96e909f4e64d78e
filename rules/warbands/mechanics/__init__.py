"""The rules that several phases of Warbands share."""
