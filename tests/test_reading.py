"""Files as people save them."""

import json
from importlib import resources

import pytest

import kibitz
from kibitz.games.io import files

TEXT = resources.files("kibitz.games.touria.race").joinpath("example.toml").read_text()
GERMAN = TEXT.replace('"green"', '"Grün"').replace('"trader"', '"Händler"')


@pytest.mark.parametrize(
    "data",
    [
        *(
            GERMAN.encode(code)
            for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        GERMAN.replace("ü", "ue").replace("ä", "a").encode(),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", " \t\n\n").encode(),
        TEXT.upper().encode(),
        TEXT.replace("= 3", '= "3"').replace('["charm"]', '"charm"').encode(),
        TEXT.replace('["boots", "purse"]', '" purse,boots"').encode(),
        json.dumps(kibitz.example().to_dict()).encode(),
    ],
    ids=lambda _: "",
)
def test_an_ordinary_file_gives_the_clean_position(tmp_path, data):
    file = tmp_path / "Mein Zug ä.TOML"
    file.write_bytes(data)
    assert kibitz.load(file) == kibitz.example()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (b"\x81\x8d\xff", "not text"),
        (b'{"game": }', "line 1, column 10: not valid JSON"),
        (b'{"game": 1, "game": 2}', "'game' is given twice"),
        (b"a = " + b"[" * 5000, "nested more than 20 deep"),
        (b"a." * 20_000 + b"a = 1", "nested more than 20 deep"),
        (b"#" * 1_000_001, "larger than the limit of 1,000,000 bytes"),
        (b"goal = 7", "game: this key is missing"),
    ],
    ids=lambda _: "",
)
def test_a_wrong_file_gets_its_name_and_cause(tmp_path, data, cause):
    (tmp_path / "wrong").write_bytes(data)
    with pytest.raises(kibitz.KibitzError, match=f"wrong: .*{cause}"):
        kibitz.load(tmp_path / "wrong")


@pytest.mark.parametrize("source", ["no such file", ".", "a\0b", 3, None])
def test_what_is_no_file_is_a_kibitz_error(source):
    with pytest.raises(kibitz.KibitzError):
        kibitz.load(source)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    file = tmp_path / "kept"
    files.write_whole(file, "old")
    monkeypatch.setattr(files.os, "fsync", full_disk)
    with pytest.raises(kibitz.KibitzError, match="kept: cannot be written: No space"):
        files.write_whole(file, "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "old")]
