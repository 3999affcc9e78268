"""Branch and bound over networks."""
