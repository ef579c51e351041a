"""This package holds the database's tables, connections and migrations."""
