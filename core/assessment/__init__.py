"""Separability and accuracy."""
