"""The earlier releases' source, and comparing what they gave with what this one gives."""

import shutil
import tarfile

from tests.support.programs import ROOT

RELEASES = {"0.1.0": ROOT / "tests/released/1a15e83", "0.2.0": ROOT / "tests/released/8e56711"}


def unpack(version, folder):
    """Puts that release's source in a folder, and gives the folder."""
    with tarfile.open(RELEASES[version] / "source.tar.xz") as source:
        source.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        source.extractall(folder)
    sounds = "jstotem/show/sounds/wav"  # most of its size, so the archive has none
    shutil.copytree(ROOT / sounds, folder / sounds, dirs_exist_ok=True)
    return folder


def only_keys_of(old, new):
    """`new` without the keys that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_keys_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list | tuple) and len(old) == len(new):
        return [only_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new
