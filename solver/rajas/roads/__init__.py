"""The two exact engines for the road problem."""
