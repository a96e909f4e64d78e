"""The phases of Squads: three before the battle, and one in every round."""
