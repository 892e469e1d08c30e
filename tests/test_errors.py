"""Bad input gets one sentence, a non-zero exit and no traceback, and costs the user nothing."""

import os
import shutil
import subprocess
import sys

import pytest

import objdisc


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["discover", "nowhere"], "is not a folder"),
        (["index", "empty"], "holds no images"),
        (["discover", "photos", "--classes=200"], "classes cannot be formed"),
        (["discover", "photos", "--quality=good"], "fast, balanced, best"),
        (["search", "photos", "00.png#xywh=400,0,10,10"], "lies outside"),
        (["discover", "photos", "--out=mine"], "not written by objdisc"),
        (["export", "mine", "--format=yolo", "--out=set"], "no saved discovery"),
    ],
)
def test_one_sentence(photos, command, tmp_path, words, cause):
    for name in ("empty", "mine"):
        (tmp_path / name).mkdir()
    (tmp_path / "mine" / "index.html").write_text("mine")
    done = command(*words, "--quiet", status=1)
    assert cause in done.stderr and done.stderr.count("\n") == 1 and not done.stdout
    assert (tmp_path / "mine" / "index.html").read_text() == "mine"


@pytest.mark.parametrize("words", [["discover", "photos"], ["index", "photos", "--index=index"]])
def test_a_full_disk(photos, command, words):
    resource = pytest.importorskip("resource")
    objdisc.Index(photos)  # so that what fails is the result, and not the cache

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    done = command(*words, "--quiet", status=1, preexec_fn=little_room)
    assert "free space" in done.stderr and done.stderr.count("\n") == 1
    assert "24 images" in command(*words).stdout


def test_no_network_for_the_first_download(photos, command, tmp_path):
    bare = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "HUGGINGFACE_"))}
    bare |= {"HF_HOME": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1", "OBJDISC_CACHE": str(tmp_path / "cache")}
    done = command("discover", "photos", "--quiet", status=1, env=bare)
    assert "could not be downloaded" in done.stderr and done.stderr.count("\n") == 1


SCRIPT = """
import multiprocessing, socket, sys
multiprocessing.set_start_method("spawn", force=True)
socket.socket.connect = lambda *_: sys.exit("The network was used.")
import objdisc
print(objdisc.discover("photos", 3, sample=6).summary, objdisc.Index("photos", "index").search("00.png")[0].path)
"""


def test_offline_from_a_script_without_a_main_guard(photos, tmp_path):
    objdisc.Index(photos)  # downloads the weights, if this is the first test to need them
    (tmp_path / "script.py").write_text(SCRIPT)
    environment = os.environ | {"OBJDISC_CACHE": str(tmp_path / "cache")}
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.stdout.count("of 3 classes in 6 images") == 1 and done.stdout.endswith("00.png\n"), done.stderr


@pytest.mark.parametrize("copies", [1, 5])
def test_one_image_and_identical_images(photos, tmp_path, copies):
    (folder := tmp_path / "same").mkdir()
    for number in range(copies):
        shutil.copy(photos / "00.png", folder / f"{number}.png")
    found = objdisc.discover(folder)
    assert len({tuple((o.box, o.label) for o in found.objects_in(name)) for name in found.images}) == 1
    assert found.objects and found.save(tmp_path / "out").exists()
    assert len(objdisc.Index(folder).search("0.png")) == copies
