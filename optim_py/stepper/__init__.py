"""QuickProp along one weight, a step at a time, with the parabola that each step fits."""
