"""What a person reads, against the referee."""
