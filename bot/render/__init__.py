"""Views into embeds, text and pictures. Nothing here does I/O."""
