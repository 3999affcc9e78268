"""What all compiled kernels share: compiling, caching, and a few machine instructions."""
