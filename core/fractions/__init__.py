"""Fractional cover: reference cover, spectral libraries, synthetic mixtures and the regression model."""
