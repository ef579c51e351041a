"""The lines and the distance between them decide who can strike whom."""
