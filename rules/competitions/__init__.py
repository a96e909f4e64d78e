"""Leagues, Swiss events and knockouts: who plays whom, and who is ahead."""
