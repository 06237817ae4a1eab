"""The folder of a training: what it was started with, its checkpoints, and at last its model.

The Trainer writes a checkpoint file by file, so one counts only once it has been sealed. The model's
config.json arrives last, so a model that loads is a whole one.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from showonce.documents.atomic import write_atomically
from showonce.errors import BadInput
from showonce.system import alone
from showonce.train.settings import Settings, Trained

_RECORD, _LOCK, _SEAL, _CONFIG = "training.json", ".lock", "sealed", "config.json"
_CHECKPOINT = "checkpoint-"


class _Record(BaseModel):
    format: Literal[1] = 1
    recipe: dict[str, Any]
    files: list[str] = []
    """Those of the model, which are ours to replace."""
    result: Trained | None = None


def _weights_digest(model: str) -> str | None:
    """Of a model in a folder, which may have been trained again under the same name."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        if folder.exists() or folder.is_absolute() or model.startswith(".") or model.count("/") > 1:
            raise BadInput(f"{model} is not a folder. Give --model a model's folder, or its name on the hub.")
        return None
    if not (folder / _CONFIG).is_file():
        cause = "Its training has not finished" if (folder / _RECORD).exists() else f"It has no {_CONFIG}"
        raise BadInput(f"{model} holds no model. {cause}.")
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.suffix in (".json", ".safetensors", ".bin", ".model") and path.name != _RECORD:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _flush(folder: Path) -> None:
    for path in folder.iterdir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())


class Folder:
    def __init__(self, path: Path, settings: Settings, task: Mapping[str, object], *, replace: bool) -> None:
        """`task` holds all that bears on the result beside `settings`, under the names of the options."""
        if path.resolve() == Path(settings.model).resolve():
            raise BadInput(f"{path} is the model to start from. Name another folder with -o.")
        self.path = path
        self._replace = replace
        recipe = {**task, **asdict(settings), "weights": _weights_digest(settings.model)}
        del recipe["save_every"]
        self._recipe: dict[str, Any] = json.loads(json.dumps(recipe))

    def _read(self) -> _Record | None:
        if self.path.exists() and not self.path.is_dir():
            raise BadInput(f"{self.path} is a file. Name a new folder with -o.")
        if (self.path / _RECORD).exists():
            try:
                return _Record.model_validate_json((self.path / _RECORD).read_bytes())
            except ValidationError:
                raise BadInput(f"{self.path / _RECORD} cannot be read. Name a new folder with -o.") from None
        if any(not path.name.startswith(".") for path in self.path.glob("*")):
            raise BadInput(f"{self.path} holds files that no training wrote. Name a new folder with -o.")
        return None

    def _write(self, record: _Record) -> None:
        write_atomically(self.path / _RECORD, record.model_dump_json(indent=2).encode())

    def _differences(self, earlier: Mapping[str, Any]) -> list[str]:
        now = self._recipe
        if earlier.get("command") != now["command"]:
            return [f'the command "{earlier.get("command")}"']
        # A folder is known by what it holds, however its path is spelled.
        keys = [
            key for key in now if earlier.get(key) != now[key] and not (key == "model" and now["weights"])
        ]
        others = {"data": "other data", "weights": "another model"}
        return [
            others.get(key)
            or f"--{key.replace('_', '-')} {earlier.get(key, 'unset')}".replace("None", "unset")
            for key in keys
        ]

    def finished(self) -> Trained | None:
        """The result, if this very training is done. Refuses a folder that holds the work of another."""
        record = self._read()
        if record is None or self._replace or not (record.files or self.last_checkpoint()):
            return None
        if differences := self._differences(record.recipe):
            raise BadInput(
                f"{self.path} holds {'a model' if record.result else 'an unfinished training'} made with "
                f"{' and '.join(differences)}. "
                f"{'Name' if record.result else 'Give the same again to resume it, name'} another folder, "
                "or start afresh with --replace."
            )
        if record.result and not all((self.path / name).exists() for name in record.files):
            raise BadInput(f"Files of the model in {self.path} are missing. Train it afresh with --replace.")
        return record.result

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other trainings out, and clear away all but the checkpoint to resume from."""
        self.path.mkdir(parents=True, exist_ok=True)
        busy = f"Another training is writing to {self.path}. Wait for it, or name another folder with -o."
        with alone(self.path / _LOCK, busy=busy):
            # One may have come and gone while the model loaded.
            self.finished()
            record = self._read() or _Record(recipe=self._recipe)
            # Also with --replace, as it is the same command that is run again after a kill.
            resumes = not record.result and not self._differences(record.recipe)
            self._clear(but=self.last_checkpoint() if resumes else None)
            # A model that is to be replaced stays until there is a new one.
            self._write(_Record(recipe=self._recipe, files=record.files))
            yield

    def _clear(self, *, but: Path | None = None) -> None:
        for checkpoint in self.path.glob(f"{_CHECKPOINT}*"):
            if checkpoint != but:
                (checkpoint / _SEAL).unlink(missing_ok=True)
                shutil.rmtree(checkpoint)

    def last_checkpoint(self) -> Path | None:
        sealed = (seal.parent for seal in self.path.glob(f"{_CHECKPOINT}*/{_SEAL}"))
        return max(sealed, key=lambda path: int(path.name.removeprefix(_CHECKPOINT)), default=None)

    def seal(self, step: int) -> None:
        checkpoint = self.path / f"{_CHECKPOINT}{step}"
        _flush(checkpoint)
        (checkpoint / _SEAL).touch()
        self._clear(but=checkpoint)

    def finish(self, result: Trained, save: Callable[[Path], object]) -> None:
        scratch = self.path / f"{_CHECKPOINT}last"
        save(scratch)
        _flush(scratch)
        files = sorted((path.name for path in scratch.iterdir()), key=lambda name: (name == _CONFIG, name))
        for name in reversed(record.files if (record := self._read()) else []):
            (self.path / Path(name).name).unlink(missing_ok=True)
        self._write(_Record(recipe=self._recipe, files=files))
        for name in files:
            (scratch / name).replace(self.path / name)
        self._write(_Record(recipe=self._recipe, files=files, result=result))
        self._clear()
