"""A view is what one viewer may know of a fight. A field is secret until a view names it."""
