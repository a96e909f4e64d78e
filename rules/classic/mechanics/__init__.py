"""The rules that several phases share."""
