"""What users import. The public names are listed in the top package."""
