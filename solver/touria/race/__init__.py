"""The two exact engines for the Touria race."""
