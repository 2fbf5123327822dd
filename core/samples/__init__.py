"""Labeled geometries, their pixels, holdout splits and cross-validation folds."""
