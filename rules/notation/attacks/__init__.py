"""Attacks as players of other games say them: "20 shots hitting on 3s, S4 v T4, AP-1, save 3+".

`sentence` cuts the text into `tokens` by the `grammar`, and `targets` decides which roll each
number is for. `building` applies one game's rules to make an `Attack`, which is rolled or solved.
"""
