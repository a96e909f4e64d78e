"""The rules of Classic in words. `chapters/` holds templates that quote the code."""
