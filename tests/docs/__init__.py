"""The pages of the docs that are generated, and their tests."""
