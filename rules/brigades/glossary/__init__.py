"""The rules of Brigades in words. `chapters/` has templates, which `facts` fills."""
