"""Try an installed or frozen tdapp from outside, as a user would: python packaging/smoke.py PATH_OF_TDAPP"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pypdfium2

_NAMES = ("Berg", "Łukasiewicz", "Nguyễn", "王")


def run(program: Path, folder: Path, *words: str, **settings: str) -> str:
    """Away from any checkout and any Python, with a home of its own."""
    outside = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "TDAPP", "VIRTUAL"))}
    outside |= {"TDAPP_HOME": str(folder / "home"), **settings}
    done = subprocess.run([program, *words], cwd=folder, env=outside, capture_output=True, timeout=600, check=False)
    said, complaint = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
    if done.returncode or "Traceback" in complaint:
        sys.exit(f"tdapp {' '.join(words)} failed:\n{said}{complaint}")
    return said


def check(program: Path, *, own_fonts: bool = False) -> None:
    """With ``own_fonts`` the system's are hidden from it."""
    with tempfile.TemporaryDirectory(prefix="tdapp é ") as name:
        folder = Path(name)

        def tdapp(line: str) -> str:
            return run(program, folder, *line.split(), **({"TDAPP_FONT_FOLDERS": name} if own_fonts else {}))

        print(tdapp("self-test"), end="")
        # A country that does not exist is looked for in every language, so none of them may be missing.
        rows = (f"{player},{rank}k,Atlantis" for rank, player in enumerate(_NAMES, 1))
        (folder / "players.csv").write_text("\n".join(["Last name,Rank,Country", *rows]), encoding="utf-8")
        tdapp("new open.tdapp --system mcmahon --set rounds=3")
        tdapp("import open.tdapp players.csv")
        matches = json.loads(tdapp("pair open.tdapp --json"))["matches"]
        (folder / "results.csv").write_text("".join(f"{match['id']},1-0\n" for match in matches), encoding="utf-8")
        tdapp("results open.tdapp results.csv")
        tdapp("print open.tdapp crosstable -o crosstable.pdf")
        with closing(pypdfium2.PdfDocument((folder / "crosstable.pdf").read_bytes())) as pdf:
            text = pdf[0].get_textpage().get_text_bounded()
        if missing := [each for each in (*_NAMES, "after round 1") if each not in text]:
            sys.exit(f"The crosstable lacks {missing!a}.")
        print("ok      Run a round from the command line, and print the crosstable")
        (folder / "late.csv").write_text("Last name,Rank\nКузнецов,5k\nСмирнова,6k\n", encoding="cp1251")
        tdapp("import open.tdapp late.csv")
        tdapp("web-page open.tdapp -o hall.html")
        tdapp("print open.tdapp players -o players.html")
        if "Кузнецов" not in (folder / "players.html").read_text(encoding="utf-8"):
            sys.exit("The web page lacks the players of a list that is not in UTF-8.")
        print("ok      Read a list in an older encoding, and write web pages")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    check(Path(sys.argv[1]).absolute())
