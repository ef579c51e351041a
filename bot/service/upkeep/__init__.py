"""These use cases serve delivery, and delete what is stored."""
