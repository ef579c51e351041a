"""Many fights on the engine, and their summary."""
