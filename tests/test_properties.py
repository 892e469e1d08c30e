"""Properties that hold for any box, any way of writing one, and any history of a folder."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import objdisc
from objdisc.data.geometry import Box, box_iou, box_of, clip_box, trace_mask
from objdisc.retrieval.queries import parse_part

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
SEEDED = settings.get_profile("seeded")
SIZE = (40, 30)
boxes = st.builds(Box, st.integers(-20, 50), st.integers(-20, 50), st.integers(1, 60), st.integers(1, 60))


def painted(box, margin=0):
    y, x = np.mgrid[-margin : SIZE[1] + margin, -margin : SIZE[0] + margin]
    return (box.x <= x) & (x < box.x + box.width) & (box.y <= y) & (y < box.y + box.height)


@SEEDED
@given(boxes, boxes)
def test_iou_counts_pixels(first, second):
    a, b = painted(first, 90), painted(second, 90)
    assert box_iou([first], [second])[0, 0] == pytest.approx((a & b).sum() / (a | b).sum())


@SEEDED
@given(boxes)
def test_clipping_and_tracing_agree_with_pixels(box):
    if painted(box).any():
        assert clip_box(box, SIZE) == box_of(painted(box)) == trace_mask(painted(box) - 0.5, SIZE).box
    else:
        with pytest.raises(objdisc.InputError, match="outside"):
            clip_box(box, SIZE)


@SEEDED
@given(
    st.text("ab #=,猫%", min_size=1, max_size=8), boxes, st.sampled_from(["", "pixel:"]), st.sampled_from([",", ", "])
)
def test_a_region_reads_back(tmp_path, stem, box, unit, comma):
    (path := tmp_path / f"{stem}.jpg").touch()
    assert parse_part(f"{path.name}#xywh={unit}{comma.join(map(str, box))}", tmp_path) == (path, box)


@SEEDED
@given(st.one_of(st.text(max_size=300), st.text("0123456789,.-e:nai", max_size=30).map("a.jpg#xywh={}".format)))
def test_any_text_is_a_part_or_a_clear_error(tmp_path, text):
    (tmp_path / "a.jpg").touch()
    try:
        part = parse_part(text, tmp_path)
    except objdisc.InputError as error:
        assert "give" in str(error)
    else:
        assert part.source.is_file() and (part.box is None or min(part.box[2:]) >= 1)


names = st.sampled_from(["a.png", "b.png", "c.png", "sub/a.png"])
changes = st.one_of(
    st.tuples(st.just("write"), names, st.integers(0, 4)),
    st.tuples(st.just("rename"), names, names),
    st.tuples(st.sampled_from(["delete", "spoil"]), names, st.none()),
)


@settings(SEEDED, max_examples=15)
@given(st.lists(st.lists(changes, max_size=4), min_size=1, max_size=3))
def test_an_updated_index_is_a_fresh_one(photos, history):
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        (home / "folder" / "sub").mkdir(parents=True)
        shutil.copy(photos / "10.png", home / "folder" / "stays.png")
        index = objdisc.Index(home / "folder", home / "updated")
        for batch in history:
            for action, name, detail in batch:
                path = home / "folder" / name
                if action == "write":
                    shutil.copy(photos / f"{detail:02}.png", path)
                elif action == "spoil":
                    path.write_text("not a picture")
                elif path.exists():
                    path.replace(home / "folder" / detail) if action == "rename" else path.unlink()
            index.update()
        fresh = objdisc.Index(home / "folder", home / "fresh")
        assert index.keys() == fresh.keys() and index.skipped == fresh.skipped
        assert index.search(photos / "00.png").hits == fresh.search(photos / "00.png").hits
