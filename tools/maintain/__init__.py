"""Makes the generated files that are kept in the repository."""
