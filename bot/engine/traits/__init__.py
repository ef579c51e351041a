"""Each trait is one class."""
