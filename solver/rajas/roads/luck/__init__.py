"""The road problem with rolls: expectimax for the highest score on average."""
