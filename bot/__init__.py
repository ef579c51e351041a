"""First Swing: old-school combat rounds for play-by-post campaigns on Discord."""
