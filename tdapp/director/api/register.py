"""An AGA register.tde for the offered API, with no event around it."""

import os
from pathlib import Path

from tdapp.director.papers.printing import write_file
from tdapp.engine.errors import Refusal
from tdapp.exchange.aga import tde_reader
from tdapp.exchange.aga.tde_register import FILE_NAME, RegisterText


class Register(RegisterText):
    """``Register()`` is an empty one. A change reaches the file only with `save`."""

    path: Path | None = None

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """By default, to where it was loaded from or last saved."""
        target = self.path if path is None else Path(path)
        if target is None:
            raise Refusal("This register has no file yet. Say where to save it.")
        if target.is_dir():
            target = tde_reader.files_in(target)[0] or target / FILE_NAME
        write_file(target, self.text.encode())
        self.path = target


def load_register(path: str | os.PathLike[str]) -> Register:
    """From register.tde or its folder. Raises `BadFile` with every faulty line."""
    file = tde_reader.register_in(Path(path)) if Path(path).is_dir() else Path(path)
    register = Register(tde_reader.read_text(file)[0], file.name)
    register.path, register.played = file, tde_reader.ids_with_games(tde_reader.rounds_beside(file))
    return register
