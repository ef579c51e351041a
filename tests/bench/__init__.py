"""The benchmark: real bot processes, through the stand-in, beside the floor. docs/performance.md gives the method."""
