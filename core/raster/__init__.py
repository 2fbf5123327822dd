"""Grids, and reading rasters tile by tile."""
