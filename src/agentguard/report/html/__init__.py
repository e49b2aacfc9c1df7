"""Pages. The dashboard uses the same templates."""
