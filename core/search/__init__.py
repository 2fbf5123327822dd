"""Feature selection: optimizers that propose feature sets, and forests that score them."""
