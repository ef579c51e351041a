"""Dice notation, and dice that are derived from a seed."""
