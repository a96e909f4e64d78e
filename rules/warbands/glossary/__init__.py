"""The rules of Warbands in words. `chapters/` holds templates, which `facts` fills in."""
