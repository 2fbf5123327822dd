"""The comparison of a scene with the spectra and bands that a model was trained on."""
