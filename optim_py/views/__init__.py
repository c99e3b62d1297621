"""What the page asks Python for: one module for each figure."""
