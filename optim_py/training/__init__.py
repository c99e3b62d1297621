"""Training multilayer perceptrons with the race's own rules, all trials as one array."""
