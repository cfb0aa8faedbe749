"""The table's sounds, as WAV files. `score.py` renders them ahead, to keep start-up short."""

from pathlib import Path

FOLDER = Path(__file__).parent / "wav"
NAMES = frozenset(path.stem for path in FOLDER.glob("*.wav"))


def wav(name: str) -> bytes:
    """Gives a sound's WAV file. Raises KeyError for a name that is not in NAMES."""
    if name not in NAMES:
        raise KeyError(name)
    return (FOLDER / f"{name}.wav").read_bytes()
