"""Slash commands, buttons and forms. Each parses, calls the service, and replies."""
