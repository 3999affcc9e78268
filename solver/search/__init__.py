"""The engine for any game at the table: a network, graph search, expectimax and self-play."""
