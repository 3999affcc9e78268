"""What this folder holds is promised to users. Add to it; never change or remove any of it."""

import shutil

import pytest

from support.stored import FOLDER


@pytest.fixture(autouse=True)
def among_the_stored_files(tmp_path, monkeypatch):
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
