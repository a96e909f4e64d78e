"""Saved battles: loading them, and every change that can be made to one."""
