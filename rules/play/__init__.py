"""What is built on any ruleset: plans, self-play, position files and reports."""
