"""The rules of Regiments in words."""
