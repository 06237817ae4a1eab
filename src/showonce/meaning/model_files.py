"""Where a model's files come from: a folder that the user names, the hub's cache, or one download."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from showonce.errors import BadInput
from showonce.network import advice

FOLDER_VARIABLE = "SHOWONCE_MODEL"


class NoModel(BadInput):
    """A model could be neither read nor downloaded."""


def fetch(name: str, files: Sequence[str], *, megabytes: int, subfolder: str = "") -> list[Path]:
    """The path of each file. If the user names a folder, they must be in its `subfolder`."""
    wanted = f"{' and '.join(files)} of {name}"
    if named := os.environ.get(FOLDER_VARIABLE):
        folder = Path(named).expanduser() / subfolder
        paths = [folder / file if (folder / file).is_file() else folder / Path(file).name for file in files]
        if missing := [path.name for path in paths if not path.is_file()]:
            raise NoModel(f"{folder} holds no {missing[0]}. Put {wanted} there, or unset {FOLDER_VARIABLE}.")
        return paths

    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        # A plain download asks the hub for news each time, and waits for it where there is no network.
        cached = {file: try_to_load_from_cache(name, file) for file in files}
        return [
            Path(path if isinstance(path, str) else hf_hub_download(name, file))
            for file, path in cached.items()
        ]
    except Exception as error:  # the hub's errors are those of whichever HTTP client it uses
        where = f"whose folder {subfolder} holds" if subfolder else "that holds"
        first = f"{advice(error)} Or" if advice(error) else "Connect to the internet once, or"
        raise NoModel(
            f"The model {name} ({megabytes} MB) could not be downloaded ({type(error).__name__}). "
            f"{first} set {FOLDER_VARIABLE} to a folder {where} {wanted}."
        ) from error


@contextmanager
def reading(name: str, folder: Path) -> Iterator[None]:
    """Turns any failure to read the files into one message."""
    try:
        yield
    except Exception as error:  # tokenizers raises a bare Exception, and ONNX Runtime's have no common base
        raise NoModel(
            f"The model in {folder} is damaged, or is not {name}. Replace it with a fresh copy."
        ) from error
