"""A synthetic dryland scene, for running the algorithms without real data."""
