"""Each condition that the rules know by name is one class."""
