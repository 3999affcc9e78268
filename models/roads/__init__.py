"""The road problem as a CP-SAT model."""

from kibitz.models.roads.model import RoadModel

__all__ = ["RoadModel"]
