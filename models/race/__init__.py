"""The Touria race as a CP-SAT model."""

from kibitz.models.race.model import RaceModel

__all__ = ["RaceModel"]
