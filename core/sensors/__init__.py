"""Delivered sensor products as raster sources, one module for each sensor."""
