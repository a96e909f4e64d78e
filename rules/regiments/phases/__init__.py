"""The phases of a battle of Regiments, each with the rules that only it has."""
