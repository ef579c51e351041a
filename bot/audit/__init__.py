"""A finished fight's JSON log is checked here against its published seed."""
