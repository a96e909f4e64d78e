"""The Combat phase: each engagement is fought, and its winners choose what to do."""
