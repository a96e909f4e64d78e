"""The catalogues and rosters of BattleScribe and New Recruit, which share one format."""
