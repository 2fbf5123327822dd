"""Processing algorithms: each declares parameters, reads layers and calls a core workflow."""
