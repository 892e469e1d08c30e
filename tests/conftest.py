"""What the tests share. The notebooks test each stage; the other files here test the product as users meet it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from objdisc.data.scenes import make_scenes


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the tests away from the user's own cache, indexes and edits. They share one cache, to save time."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ["OBJDISC_CACHE"] = str(shared / "cache")
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ.pop("OBJDISC_CACHE_GB", None)


@pytest.fixture(autouse=True)
def private_data(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("OBJDISC_DATA", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(scope="session")
def scenes():
    return make_scenes(24, seed=3)


@pytest.fixture
def photos(tmp_path, scenes):
    """A folder of 24 generated scenes."""
    folder = tmp_path / "photos"
    folder.mkdir()
    for number, scene in enumerate(scenes):
        scene.image.save(folder / f"{number:02}.png", compress_level=1)
    return folder


@pytest.fixture
def command(tmp_path):
    """Run `objdisc` in the test's folder, and check that it ends as expected and without a traceback."""

    def run(*words, status=0, **options):
        done = subprocess.run(["objdisc", *words], cwd=tmp_path, capture_output=True, text=True, **options)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done

    return run
