"""What every game shares: positions, records, errors, words and seeded dice."""
