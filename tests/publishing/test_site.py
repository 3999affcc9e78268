"""Writing the site: its files, the feed, a second run, and what is refused."""

import base64
import json
import re
import shutil
import threading
import uuid
from datetime import datetime
from pathlib import Path
from xml.etree import ElementTree

import pytest

import kibitz
from kibitz.puzzles.site.folder import script
from kibitz.puzzles.web.messages import script_messages
from support.command import run
from support.puzzles import english_in

ATOM = {"": "http://www.w3.org/2005/Atom"}
STORED = Path(__file__).parent.parent / "release" / "stored"
OTHER_BOX = kibitz.load(STORED / "touria-other-box.toml").to_dict()["edition"]
MONDAY, TUESDAY = "2027-01-04", "2027-01-05"


@pytest.fixture
def folder(published, tmp_path):
    return shutil.copytree(published, tmp_path / "[bold]site")


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def data(file):
    return json.loads(file.read_text().splitlines()[2])


def links(folder):
    feed = ElementTree.parse(folder / "feed.xml")
    return [link.get("href") for link in feed.findall("entry/link", ATOM)]


def test_the_feed_has_the_days_that_have_come(folder):
    feed = ElementTree.parse(folder / "feed.xml")
    assert feed.findtext("title", namespaces=ATOM) == "<script>alert(1)</script> & [bold]"
    for part in ("id", "updated", "author/name", "entry/id", "entry/title", "entry/updated"):
        assert feed.findtext(part, namespaces=ATOM)
    assert links(folder) == [f"index.html#{MONDAY}"]
    kibitz.site(folder, MONDAY, TUESDAY, today="2027-02-01", url="https://example.org/a&b")
    home = "https://example.org/a&b/index.html"
    assert links(folder) == [f"{home}#{TUESDAY}", f"{home}#{MONDAY}"]
    ids = [entry.text for entry in ElementTree.parse(folder / "feed.xml").findall("entry/id", ATOM)]
    assert ids[1] == feed.findtext("entry/id", namespaces=ATOM) != ids[0]


def test_no_file_shows_an_answer(published):
    puzzle = kibitz.daily(MONDAY, "race", workers=1)
    text = b"".join(contents(published).values()).decode(errors="replace")
    assert puzzle.id in text
    assert not [words for words in (*puzzle.solution, *puzzle.hints()) if str(words) in text]


def test_a_second_run_changes_nothing(folder):
    before = contents(folder)
    result = run("site", folder, "--start", MONDAY, "--end", TUESDAY, "--today", MONDAY)
    assert result.stdout == f"{folder / 'index.html'}: 2 days, from {MONDAY} to {TUESDAY}; 0 new.\n"
    assert contents(folder) == before


def test_a_missing_or_damaged_day_is_made_and_the_rest_is_kept(folder):
    mine = [folder / "notes.txt", folder / "days" / "2026-01-01.js"]
    for file in mine:
        file.write_text("mine")
    day = folder / "days" / f"{MONDAY}.js"
    ids = [puzzle["id"] for puzzle in data(day)["puzzles"]]
    day.write_text(day.read_text()[:300])
    made = kibitz.site(folder, MONDAY, MONDAY)
    assert (made["first"], made["last"], made["days"], made["added"]) == (MONDAY, TUESDAY, 2, 1)
    site = data(folder / "site.js")
    assert [puzzle["id"] for puzzle in site["days"][MONDAY]] == ids
    assert site["title"].startswith("<script>")
    assert [file.read_text() for file in mine] == ["mine", "mine"]


def test_a_series_has_its_own_puzzles_and_its_folder_remembers_it(tmp_path):
    kibitz.site(tmp_path, MONDAY, MONDAY, series="<i>Club</i>")
    for again in (None, "<I>CLUB</I>"):
        assert kibitz.site(tmp_path, MONDAY, MONDAY, series=again)["added"] == 0
    site = data(tmp_path / "site.js")
    assert site["title"] == site["series"] == "<i>Club</i>"
    assert site["days"][MONDAY][0]["id"] == kibitz.daily(MONDAY, series="<i>Club</i>").id
    assert "<i>Club" not in (tmp_path / "index.html").read_text("utf-8")


def test_a_cancelled_run_leaves_a_whole_site(folder):
    cancel = threading.Event()
    made = kibitz.site(folder, MONDAY, "2027-12-31", progress=lambda _: cancel.set(), cancel=cancel)
    assert made["added"] == 0 and list(data(folder / "site.js")["days"]) == [MONDAY, TUESDAY]


@pytest.mark.parametrize("name", ["index.html", "feed.xml", f"days/{MONDAY}.js", "days"])
def test_a_users_file_is_never_written_over(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("<h1>Mine</h1>")
    with pytest.raises(kibitz.KibitzError, match=name):
        kibitz.site(tmp_path, MONDAY)
    assert contents(tmp_path) == {tmp_path / name: b"<h1>Mine</h1>"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"series": "club"}, "holds the public calendar"),
        ({"end": "2027-01-03"}, "before the start"),
        ({"end": "2040-01-01"}, "up to 3,660 days"),
        ({"end": "01/04/2027"}, "ambiguous"),
        ({"title": "a\x07"}, "a title is text"),
        ({"title": "x" * 101}, "1 to 100 characters"),
        ({"url": "javascript:alert(1)"}, "url is the address"),
        ({"puzzles": {"2027-02-01": "nowhere.toml"}}, "the puzzle for 2027-02-01: .*nowhere"),
        ({"puzzles": {MONDAY: kibitz.new("touria", 2, 1)}}, "single-player problem or a duel"),
        ({"puzzles": {MONDAY: kibitz.example()}, "today": MONDAY}, "never changes"),
        ({"puzzles": [MONDAY]}, "a dict from dates"),
        ({"edition": OTHER_BOX}, "the page cannot play.*turns"),
        ({"edition": ["house-night", "house-night"]}, "one edition of each game"),
        ({"workers": 0}, "workers must be"),
    ],
)
def test_bad_options_change_nothing(folder, options, cause):
    before = contents(folder)
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.site(folder, MONDAY, **options)
    assert contents(folder) == before


def test_a_site_from_a_newer_release_is_left_alone(folder):
    file = folder / "site.js"
    file.write_text(file.read_text().replace('"format":3', '"format":4'))
    with pytest.raises(kibitz.KibitzError, match="newer release"):
        kibitz.site(folder, MONDAY)


def feed_ids(folder):
    feed = ElementTree.parse(folder / "feed.xml")
    return [feed.findtext(part, namespaces=ATOM) for part in ("id", "entry/id")]


def test_each_site_has_its_own_feed_ids(tmp_path):
    stop = threading.Event()
    stop.set()  # no day need be made
    urls = {"a": None, "b": None, "c": "https://example.org/c", "again": "https://example.org/c/"}
    for name, url in urls.items():
        kibitz.site(tmp_path / name, url=url, cancel=stop)
    a, b, c, again = (feed_ids(tmp_path / name)[0] for name in urls)
    assert len({a, b, c}) == 3 and c == again
    for lost in ("site.js", "feed.xml"):
        (tmp_path / "a" / lost).unlink()
        kibitz.site(tmp_path / "a", url="https://example.org/moved", cancel=stop)
        assert feed_ids(tmp_path / "a")[0] == a


def test_a_site_of_the_first_release_keeps_its_feed_ids(folder):
    site = {key: value for key, value in data(folder / "site.js").items() if key != "feed"}
    (folder / "site.js").write_text(script("const SITE = ", site))
    (folder / "feed.xml").unlink()
    kibitz.site(folder, MONDAY, MONDAY, today=MONDAY)
    names = "kibitz/None/", f"kibitz/None/{MONDAY}"
    assert feed_ids(folder) == [uuid.uuid5(uuid.NAMESPACE_URL, name).urn for name in names]


def test_a_day_of_the_feed_has_begun_in_every_time_zone(folder):
    updated = ElementTree.parse(folder / "feed.xml").findtext("updated", namespaces=ATOM)
    assert datetime.fromisoformat(updated) <= datetime.fromisoformat(f"{MONDAY}T00:00+14:00")


def languages(folder):
    return [data(file)["lang"] for file in (folder / "site.js", *sorted(folder.glob("days/*")))]


def test_another_language_rewrites_every_day_and_can_be_undone(published, german, tmp_path):
    assert languages(german) == ["de", "de", "de"]
    assert feed_ids(german) == feed_ids(published)
    listed = [
        [one | {"themes": None} for day in data(site / "site.js")["days"].values() for one in day]
        for site in (german, published)
    ]
    assert listed[0] == listed[1]
    feed = ElementTree.parse(german / "feed.xml")
    assert feed.findtext("entry/title", namespaces=ATOM) == "Treff, 04.01.2027"
    assert "Wettlauf: Par 3, Stufe 1 von 5." in feed.findtext("entry/summary", namespaces=ATOM)
    for puzzle in data(german / "days" / f"{TUESDAY}.js")["puzzles"]:
        assert not english_in(" ".join(json.loads(base64.b64decode(puzzle["spoilers"]))["summary"]))
    folder, title = shutil.copytree(german, tmp_path / "back"), data(published / "site.js")["title"]
    assert kibitz.site(folder, MONDAY, MONDAY, title=title, today=MONDAY, lang="en")["added"] == 0
    assert contents(folder) == {
        folder / file.relative_to(published): text for file, text in contents(published).items()
    }


def test_a_folder_keeps_its_language_unless_another_is_given(german, folder, tmp_path):
    days = ("--start", MONDAY, "--end", MONDAY, "--today", MONDAY)
    for each, other in ((shutil.copytree(german, tmp_path / "de"), "en"), (folder, "de")):
        before = contents(each)
        assert run("site", each, *days, KIBITZ_LANG=other).returncode == 0
        assert contents(each) == before
    (folder / "days" / f"{TUESDAY}.js").unlink()
    assert "1 Tag" in run("--lang", "de", "site", folder, *days).stdout
    assert languages(folder) == ["de", "de"]


def test_a_stopped_change_of_language_goes_on_in_the_next_run(folder):
    (stop := threading.Event()).set()
    (folder / "days" / f"{TUESDAY}.js").unlink()
    assert kibitz.site(folder, MONDAY, MONDAY, lang="de", cancel=stop)["days"] == 1
    assert languages(folder) == ["de", "en"]
    kibitz.site(folder, MONDAY, MONDAY, workers=1)
    assert languages(folder) == ["de", "de"]


def test_a_new_site_takes_the_current_language_and_its_default_title_follows(tmp_path):
    (stop := threading.Event()).set()
    with kibitz.language("de"):
        kibitz.site(tmp_path, cancel=stop)
    assert data(tmp_path / "site.js")["title"] == "Kibitz-Tagesrätsel"
    kibitz.site(tmp_path, lang="en", cancel=stop)
    assert data(tmp_path / "site.js")["title"] == "Kibitz daily"


def test_babel_finds_every_message_of_the_scripts(published):
    """It would miss one in a template literal, or among another message's values."""
    code = (published / "kibitz.js").read_text("utf-8")
    assert len(script_messages(code)) == len(re.findall(r'\btr[nc]?\(\s*"', code))


@pytest.mark.parametrize("page", ["", "/index.htm", "/myindex.html", "/INDEX.HTML"])
def test_an_address_of_a_page_stands_for_its_folder_and_an_empty_one_clears_it(folder, page):
    kibitz.site(folder, MONDAY, MONDAY, today=MONDAY, url=f"https://example.org/club{page}")
    assert links(folder) == [f"https://example.org/club/index.html#{MONDAY}"]
    kibitz.site(folder, MONDAY, MONDAY, today=MONDAY, url="")
    assert links(folder) == [f"index.html#{MONDAY}"]


def test_a_publisher_gives_an_edition_an_id_and_a_bank_and_is_told_of_a_gap(folder, tmp_path):
    race, bank = kibitz.daily("2027-01-11"), Path(__file__).with_name("bank-1.jsonl")
    rows = [json.loads(line) for line in bank.read_text().splitlines()]
    saved = tmp_path / "bank.jsonl"
    saved.write_text(bank.read_text().replace("\n", "\r\n"), "utf-16")
    options = ["--start", "2027-01-11", "--end", "2027-01-11", "--today", MONDAY]
    own = ["--puzzle", f"{TUESDAY}={race.id}", "--puzzle", f"11.1.2027={saved}"]
    result = run("site", folder, *options, *own, "--edition", "house-night")
    assert f"2027-01-11, {rows[0]['kind']}: line 1 of {saved}." in result.stdout
    assert "no puzzles from 2027-01-06 to 2027-01-10" in result.stdout
    days = data(folder / "site.js")["days"]
    assert [days[TUESDAY][0][key] for key in ("id", "par", "grade")] == [
        race.id,
        race.par,
        kibitz.compose(race.position).grade,
    ]
    assert days[TUESDAY][2]["id"] == kibitz.daily(TUESDAY, "combo").id
    first = {row["kind"]: row["id"] for row in reversed(rows)}
    assert {one["kind"]: one["id"] for one in days["2027-01-11"]}.items() >= first.items()

    kibitz.site(folder, "2027-01-18", "2027-01-18", workers=1)
    days = data(folder / "site.js")["days"]
    assert kibitz.load(days["2027-01-18"][2]["id"]).edition.name == "house-night"
    (folder / "days" / "2027-01-18.js").unlink()
    kibitz.site(folder, "2027-01-18", "2027-01-18", edition="house", workers=1)
    again = data(folder / "site.js")["days"]["2027-01-18"]
    assert [one["id"] for one in again] == [one["id"] for one in days["2027-01-18"]]


@pytest.mark.parametrize("text", ["", " \n\n"])
def test_an_empty_file_is_no_bank(text, tmp_path):
    (bank := tmp_path / "empty.jsonl").write_text(text)
    with pytest.raises(kibitz.KibitzError, match="line 1: this is not a line of a bank"):
        kibitz.site(tmp_path / "site", MONDAY, MONDAY, puzzles={MONDAY: bank})
