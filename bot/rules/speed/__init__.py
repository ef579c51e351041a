"""The weapon speed rules: a d12 for each side, and slow weapons that suffer on a low score."""
