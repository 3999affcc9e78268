"""What every engine shares: the budget, results, compiling and random numbers."""
