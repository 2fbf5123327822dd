"""The process that runs Numba kernels, which can crash QGIS if imported there."""
