"""Readers of field data, one module for each format."""
