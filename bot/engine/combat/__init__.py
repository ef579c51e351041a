"""Blows and effects are rolled and land here. This calls the moments, and knows no trait or clause."""
