"""Numba kernels, which only the worker process imports (except `workspace`).

A function that KernelWorker calls takes arrays as keyword arguments and returns a dict of arrays.
"""
