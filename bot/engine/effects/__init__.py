"""Each clause of an effect is one class."""
