"""Writers for rasters, styles and tables."""
