"""What leaves a figure: pinned scenes for links, embed snippets, tables and Python."""
