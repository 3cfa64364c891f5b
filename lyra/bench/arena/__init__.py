"""The arena: how models decide, on fixed states. Tournaments share its decision core."""
