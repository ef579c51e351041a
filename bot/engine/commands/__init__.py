"""Each thing that a person can ask of a fight is one command."""
