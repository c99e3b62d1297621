"""The functions that optimisers race on."""
