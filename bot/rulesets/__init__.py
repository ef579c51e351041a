"""The rule sets, a folder each, and the rules that only some of them share."""
