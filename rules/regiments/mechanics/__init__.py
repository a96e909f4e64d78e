"""The rules that several phases of Regiments share."""
