"""Each slash command, button and form parses its input, calls the service, and replies."""
