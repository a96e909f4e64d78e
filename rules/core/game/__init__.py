"""The parts that a ruleset is made of. Start with `ruleset`, `turns` and `phase`."""
