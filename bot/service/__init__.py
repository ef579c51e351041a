"""One function for each use case: authorise, apply, commit."""
