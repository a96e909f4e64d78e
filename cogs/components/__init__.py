"""Buttons, menus and boxes: what each press does."""
