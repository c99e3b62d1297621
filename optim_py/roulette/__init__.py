"""Learning-rate roulette: guess who arrives first. It runs on floats and needs no NumPy."""
