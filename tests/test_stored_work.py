"""What users have stored survives upgrades, kills, other writers, moves and a cleared cache."""

import gzip
import json
import os
import random
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import objdisc
from objdisc.data.scenes import Solid, make_scenes, render
from objdisc.perception.vae import PatchVAE
from objdisc.retrieval import methods
from objdisc.retrieval.store import Store

STORED = Path(__file__).parent / "stored"
SPHERE = render([Solid("sphere", "blue", x=1)]).image


@pytest.mark.parametrize(("version", "described"), [(1, 2), (2, 0)])
def test_each_version_of_the_index_opens(tmp_path, version, described):
    home = shutil.copytree(STORED, tmp_path / "stored")
    index = objdisc.Index(home / "images", home / f"index-{version}")
    assert len(index) == 2 and index.changes.described == described
    assert index.search(SPHERE)[0].path == "sphere.png" and index.update() == (0, 0, 0)


def test_each_version_of_a_discovery_opens():
    found = objdisc.load(STORED / "discovery-1.safetensors")
    assert set(found.names.values()) == {"cube", "sphere"} and found.folder == STORED / "images"
    assert [found.name(found.objects_in(name)[0].label) for name in found.images] == ["cube", "sphere"]
    assert found.name(found.predict([SPHERE]).objects[0].label) == "sphere"


def test_each_version_of_a_vae_opens():
    # Its weights are zero but for the last bias, so that it packs into a few kilobytes.
    vae = PatchVAE.from_bytes(gzip.decompress((STORED / "vae-1.safetensors.gz").read_bytes()))
    assert vae.transform(np.zeros((1, 14, 14, 3), np.uint8)).tolist() == [[0, 1, 2, 3]]


def test_a_moved_folder_is_not_encoded_again(photos, tmp_path, command, monkeypatch):
    monkeypatch.setenv("OBJDISC_CACHE", os.environ["OBJDISC_DATA"])  # the worst case: both in one folder
    hits = objdisc.Index(photos, quality="fast").search("00.png").hits
    assert " 0.00 of 10 GB" in command("cache", "--clear").stdout
    moved = objdisc.Index(photos.rename(tmp_path / "moved"))
    assert moved.changes == (0, 0, 0) and moved.search("00.png").hits == hits


def test_an_empty_folder_does_not_wipe_its_index(photos, tmp_path):
    index = objdisc.Index(photos)
    photos.rename(tmp_path / "unplugged")
    photos.mkdir()
    with pytest.raises(objdisc.InputError, match="holds no images"):
        index.update()
    assert len(index) == 24


def test_no_hard_links_are_needed(photos, tmp_path):
    index = objdisc.Index(photos, tmp_path / "index")
    assert [(path.name, path.stat().st_nlink) for path in index.path.iterdir()] == [("index.sqlite", 1)]


def test_a_large_index_turns_to_its_sketch(photos, monkeypatch):
    exact = objdisc.Index(photos).search("00.png", "05.png")
    monkeypatch.setattr(methods, "MOST_IN_MEMORY", 10)
    index = objdisc.Index(photos)
    assert [hit.path for hit in index.search("00.png", "05.png")] == [hit.path for hit in exact]
    assert (index.path / "sketch.sqlite").exists()


@pytest.fixture
def many(tmp_path, monkeypatch):
    """A folder that takes some seconds at 64 patches, and an empty cache."""
    monkeypatch.setenv("OBJDISC_CACHE", str(tmp_path / "cache"))
    (folder := tmp_path / "many").mkdir()
    for number, scene in enumerate(make_scenes(20, seed=5)):
        for shift in range(15):
            scene.image.crop((shift, 0, 300 + shift, 240)).reduce(2).save(folder / f"{number}-{shift}.jpg")
    return folder


def entries(tmp_path):
    return {path: path.stat().st_ino for path in (tmp_path / "cache").rglob("*.entry")}


@pytest.mark.parametrize("task", ["index", "discover"])
def test_killed_at_twenty_moments(many, tmp_path, command, task):
    words, out = [task, "many", "--patches=64", "--quiet"], "--index" if task == "index" else "--out"
    start = time.monotonic()
    command(*words, out, "undisturbed", env=os.environ | {"OBJDISC_CACHE": str(tmp_path / "other")})
    whole, luck, done, indexed = time.monotonic() - start, random.Random(0), {}, 0
    for attempt in range(20):
        process = subprocess.Popen(["objdisc", *words, out, "killed"], cwd=tmp_path, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + whole
        # Timed from a sign of life: at first the next encoded image, and in the end the results' folder.
        while process.poll() is None and time.monotonic() < deadline:
            if len(entries(tmp_path)) > len(done) or (len(done) == 300 and attempt % 2):
                break
            if len(done) == 300 and any((tmp_path / "killed").rglob(".*.part" if task == "discover" else "*-journal")):
                deadline = 0
                break
            time.sleep(0.01)
        time.sleep(luck.uniform(0, whole / 8) if deadline else 0)
        process.kill()
        process.wait()
        before, done = done, entries(tmp_path)
        assert before.items() <= done.items()  # no image is encoded twice
        if task == "index":
            before, indexed = indexed, len(Store(tmp_path / "killed").files())
            assert before <= indexed
    command(*words, out, "killed")
    if task == "index":
        ours, theirs = (
            objdisc.Index(many, tmp_path / name).search("0-0.jpg").hits for name in ("killed", "undisturbed")
        )
    else:
        ours, theirs = (
            json.loads((tmp_path / name / "objects.json").read_text()) for name in ("killed", "undisturbed")
        )
    assert ours == theirs


def test_two_writers_and_a_reader(many, tmp_path):
    words = ["objdisc", "index", many, "--patches=64", "--quiet", "--index", tmp_path / "shared"]
    writers, store = [subprocess.Popen(words) for _ in range(2)], Store(tmp_path / "shared")
    while any(writer.poll() is None for writer in writers):
        keys = [key for _, key in store.files().values()][-5:]
        assert all(np.isfinite(entry["looks"]).all() for entry in store.entries(keys))
        time.sleep(0.05)
    assert [writer.returncode for writer in writers] == [0, 0]

    for path in list(entries(tmp_path))[::10]:  # and damaged entries of the cache are computed again
        path.write_bytes(path.read_bytes()[:-9])
    shared, alone = (objdisc.Index(many, tmp_path / name, patches=64) for name in ("shared", "alone"))
    assert (
        shared.changes == (0, 0, 0) and shared.search("0-0.jpg", top=300).hits == alone.search("0-0.jpg", top=300).hits
    )
