"""Running optimisers on a surface, recording what they do, and judging how they end."""
