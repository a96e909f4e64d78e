"""Where the checkout is, for tests that read its docs and fixtures."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
