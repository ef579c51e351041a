"""This package turns views into embeds, text and pictures. Nothing here does I/O."""
