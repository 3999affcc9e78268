"""The rules of the games: the referee that every answer is replayed by."""
