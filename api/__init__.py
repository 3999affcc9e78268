from kibitz.games.errors import KibitzError
from kibitz.games.loading import load
