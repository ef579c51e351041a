"""These use cases keep what outlives a fight: characters, monsters and a campaign's own lists."""
