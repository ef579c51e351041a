"""Many fights at once, while the real process is killed again and again.

Each fight is then played once more, with the same commands and dice and no crash. The two channels must read alike.
"""
