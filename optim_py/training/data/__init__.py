"""Data sets: the bundled ones, the generated ones, and users' own files."""
