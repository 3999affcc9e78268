"""The engine for any game at the table: a network, tree search, expectimax and self-play."""
