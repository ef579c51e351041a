"""Every rule is built from these: a play, its moments, and the base class of each kind of rule."""
