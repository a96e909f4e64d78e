"""Special rules: those that are built in, published ones by name, and what they can attach."""
