"""The Atom IDs, which RFC 4287 wants unique to a site, and never changed."""

import re
import uuid

from kibitz.puzzles.site.folder import Folder


def feed_id(folder: Folder, series: str | None, url: str | None, is_new: bool) -> str:
    """That of the folder. A new site's follows from its address, so that a rebuilt one keeps it."""
    feed = folder.path / "feed.xml"
    known = f"{folder.settings().get('feed')} {feed.read_bytes() if feed.is_file() else b''!r}"
    if found := re.search(r"urn:uuid:[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", known):
        return found[0]
    if not is_new:
        return _first_release_id(series, "")
    return (uuid.uuid5(uuid.NAMESPACE_URL, url) if url else uuid.uuid4()).urn


def entry_id(feed: str, series: str | None, date: str) -> str:
    if feed == _first_release_id(series, ""):
        return _first_release_id(series, date)
    return uuid.uuid5(uuid.UUID(feed), date).urn


def _first_release_id(series: str | None, date: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, f"kibitz/{series!r}/{date}").urn
