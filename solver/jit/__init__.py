"""Compiling kernels with numba, and keeping them on disk."""
