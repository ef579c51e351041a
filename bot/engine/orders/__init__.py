"""These say what a figure may be ordered to do, and whose order is awaited."""
