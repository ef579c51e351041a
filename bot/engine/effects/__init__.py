"""One mechanism for spells, items, monsters' specials and the GM's traps."""
