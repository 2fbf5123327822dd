"""Classifiers, transformers and calibration on arrays, one file for each kind."""
