"""`warherald bench`: the real bot and a real disk, with only Discord left out."""
