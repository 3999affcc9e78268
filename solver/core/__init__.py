"""What all engines share: budgets, results, the types of the registry, jit and random numbers."""
