"""The Weirth rules: a d10 for each figure, counted in segments."""
