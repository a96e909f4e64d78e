"""The link to Discord: the gateway, the command tree, rate limits and autocomplete."""
