"""The game, under any rule set. Nothing here does I/O or reads a clock."""
