"""A file as people really save it gives the same picture as a clean one, or is skipped with its cause."""

import json
import os
import struct
import subprocess
import sys

import numpy as np
import pytest
import tifffile
from PIL import ExifTags, Image, ImageCms
from skimage import data

import objdisc
from objdisc.data.geometry import box_iou
from objdisc.data.images import InputError, load_image

CAT = Image.fromarray(data.chelsea()).resize((96, 64))
T = Image.Transpose
UNDO = [None, T.FLIP_LEFT_RIGHT, T.ROTATE_180, T.FLIP_TOP_BOTTOM, T.TRANSPOSE, T.ROTATE_90, T.TRANSVERSE, T.ROTATE_270]


def difference(a, b):
    return np.abs(np.asarray(a, float) - np.asarray(b, float)).mean()


def save_turned(image, path, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    turn = UNDO[orientation - 1]
    (image if turn is None else image.transpose(turn)).save(path, exif=exif.tobytes())


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif", "heic", "avif"])
def test_every_orientation(tmp_path, suffix):
    for orientation in range(1, 9):
        save_turned(CAT, path := tmp_path / f"turned.{suffix}", orientation)
        loaded = load_image(path)
        assert loaded.size == CAT.size and difference(loaded.image, CAT) < 6, orientation
        with Image.open(path) as opened:
            assert difference(load_image(opened).image, CAT) < 6, orientation


def test_boxes_masks_and_query_regions_are_upright(photos, scenes, tmp_path):
    for orientation in range(2, 9):
        save_turned(scenes[0].image, photos / f"turned-{orientation}.png", orientation)
    found, index = objdisc.discover(photos, 3), objdisc.Index(photos, tmp_path / "index")
    box = scenes[0].boxes[0]
    for name in (f"turned-{orientation}.png" for orientation in range(2, 9)):
        assert [each.mask for each in found.objects_in(name)] == [each.mask for each in found.objects_in("00.png")]
        assert index.search((name, box)).hits == index.search(("00.png", box)).hits
    assert box_iou([box], [each.box for each in found.objects_in("turned-6.png")]).max() > 0.5


@pytest.mark.parametrize(
    ("mode", "suffix"), [("P", "gif"), ("CMYK", "jpg"), ("CMYK", "tif"), ("RGBA", "png"), ("RGB", "bmp")]
)
def test_modes_under_the_wrong_extension(tmp_path, mode, suffix):
    CAT.convert(mode).save(path := tmp_path / f"mode.{suffix}")
    assert difference(load_image(path.rename(tmp_path / "mode.JPEG")).image, CAT) < 16


@pytest.mark.parametrize("mode", ["L", "RGB"])
@pytest.mark.parametrize(
    ("kind", "top"), [("u2", 65535), (">u2", 65535), ("u2", 4095), ("f4", 1), ("f4", 255), ("f8", 1)]
)
def test_deep_pixels(tmp_path, mode, kind, top):
    clean = CAT.convert(mode)
    deep = (np.rot90(np.asarray(clean)) / 255 * top).astype(kind)
    tifffile.imwrite(
        tmp_path / "deep.tif", deep, photometric=mode.replace("L", "minisblack"), extratags=[(274, "H", 1, 6)]
    )
    assert difference(load_image(tmp_path / "deep.tif").image, clean.convert("RGB")) < 1


def test_a_display_p3_photo_matches_its_srgb_copy(tmp_path):
    srgb_to_xyz = np.array([[0.4361, 0.3851, 0.1431], [0.2225, 0.7169, 0.0606], [0.0139, 0.0971, 0.7141]])
    p3_to_xyz = np.array([[0.5151, 0.2920, 0.1571], [0.2412, 0.6922, 0.0666], [-0.0011, 0.0419, 0.7841]])
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, primary in zip((b"rXYZ", b"gXYZ", b"bXYZ"), p3_to_xyz.T, strict=True):  # P3 has sRGB's curve
        [offset] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *np.rint(primary * 65536).astype(int))
    clean = data.coffee() / 255
    linear = np.where(clean > 0.04045, ((clean + 0.055) / 1.055) ** 2.4, clean / 12.92)
    linear = (linear @ np.linalg.solve(p3_to_xyz, srgb_to_xyz).T).clip(0, 1)
    p3 = np.rint(255 * np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear))
    Image.fromarray(p3.astype(np.uint8)).save(tmp_path / "p3.png", icc_profile=bytes(profile))
    assert difference(load_image(tmp_path / "p3.png").image, data.coffee()) < 1 < difference(p3, data.coffee()) / 4

    CAT.save(tmp_path / "odd.png", icc_profile=b"nonsense")
    assert difference(load_image(tmp_path / "odd.png").image, CAT) == 0


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
@pytest.mark.parametrize("ink", [0, 255])
def test_a_shape_on_a_transparent_ground(tmp_path, mode, ink):
    logo = np.full((*data.horse().shape, 4), ink, np.uint8)
    logo[..., 3] = 255 * ~data.horse()
    Image.fromarray(logo).convert(mode).save(tmp_path / "logo.png")
    assert np.array_equal(
        abs(np.asarray(load_image(tmp_path / "logo.png").image, int)[..., 0] - ink) > 128, data.horse()
    )


def test_bad_files_name_their_cause(tmp_path):
    CAT.save(tmp_path / "whole.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:1200])
    (tmp_path / "empty.jpg").touch()
    Image.new("1", (20000, 10000)).save(tmp_path / "huge.png")
    for name, cause in {
        "cut.jpg": "truncated",
        "empty.jpg": "empty",
        "gone.jpg": "No such",
        "huge.png": "179 mega",
    }.items():
        with pytest.raises(InputError, match=cause):
            load_image(tmp_path / name)


@pytest.mark.skipif(sys.platform != "linux", reason="needs pipes, links and names that are not text")
def test_a_messy_folder_shifts_nothing(photos, command, tmp_path):
    clean = objdisc.discover(photos, 3).to_frame().set_index("image")
    names = [
        "猫 🐈.PNG",
        "a/IMG.png",
        "b/IMG.png",
        "=cmd|' calc'!A0.png",
        "new\nline.png",
        "-x #1.png",
        "caf\udce9.png",
    ]
    for number, name in enumerate(names):
        (photos / name).parent.mkdir(exist_ok=True)
        (photos / f"{number:02}.png").rename(photos / name)
    for name in (".hidden.png", "._07.png", "Thumbs.db", "émpty.jpg", "clip.MOV", "shot.CR2"):
        (photos / name).touch()
    (photos / "a" / "loop").symlink_to(photos)
    (photos / "dangling.png").symlink_to(tmp_path / "nowhere")
    os.mkfifo(photos / "pipe.png")

    ascii_console = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = command("discover", "photos", "--classes=3", env=ascii_console)
    found = objdisc.load(tmp_path / "objdisc-out")
    assert [each.name for each in found.skipped] == ["clip.MOV", "dangling.png", "pipe.png", "shot.CR2", "émpty.jpg"]
    assert done.stderr.count("Skipped") == 5 and len(found.images) == 24
    for number, name in enumerate(names):
        assert [list(o.box) for o in found.objects_in(name)] == clean.loc[
            [f"{number:02}.png"], "x":"height"
        ].values.tolist()

    for kind in ("csv", "yolo", "crops", "coco"):
        found.export(tmp_path / kind, kind)
    assert "\n'=cmd" in (tmp_path / "csv" / "objects.csv").read_text(encoding="utf-8-sig")
    hits = json.loads(command("search", "photos", names[-1], "--json", "--top=24", env=ascii_console).stdout)["hits"]
    assert hits[0]["path"] == names[-1] and {hit["path"] for hit in hits} == set(found.images)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory as Linux reports it")
def test_extreme_sizes_in_bounded_memory(tmp_path, scenes):
    (folder := tmp_path / "photos").mkdir()
    sizes = {"tiny.png": (10, 10), "strip.png": (2000, 20), "giant.jpg": (11520, 8640), "giant.tif": (11520, 8640)}
    for name, size in sizes.items():
        image = scenes[0].image.resize(size, Image.Resampling.NEAREST)
        image.save(folder / name, **({"compression": "packbits"} if name.endswith("tif") else {}))
    process = subprocess.Popen(["objdisc", "discover", folder, "--out", tmp_path / "out"])
    _, process.returncode, usage = os.wait4(process.pid, 0)

    found = objdisc.load(tmp_path / "out")
    assert {name: image.size for name, image in found.images.items()} == sizes and usage.ru_maxrss < 2.5e6
    for name in ("giant.jpg", "giant.tif"):
        assert box_iou([found.objects_in(name)[0].box], 36 * np.array(scenes[0].boxes)).max() > 0.3
