"""The formats that a tournament can be exported in."""

from collections.abc import Callable
from dataclasses import dataclass

from tdapp.engine.game.profiles import CHESS, GO, Profile
from tdapp.exchange.aga.results_report import write_aga
from tdapp.exchange.aga.tde_writer import write_tde
from tdapp.exchange.base.outgoing import Outgoing, Remarks
from tdapp.exchange.egf import table_writer
from tdapp.exchange.opengotha.writer import write_opengotha
from tdapp.exchange.trf.writer import write_trf16, write_trf26


@dataclass(frozen=True)
class Format:
    label: str
    about: str
    write: Callable[[Outgoing, Remarks], bytes | dict[str, bytes]]
    """Gives one file's content, or the files of a folder."""
    ending: Callable[[Outgoing], str]
    asks: tuple[str, ...]
    """The `Conditions` that it states."""
    game: Profile = GO
    only_for_rating: bool = False
    marks_unrated: bool = True
    other_endings: tuple[str, ...] = (".txt",)
    """A name that the director types with one of these stays as it is."""
    file_name: Callable[[Outgoing], str] = lambda outgoing: outgoing.record.name


FORMATS = {
    "opengotha": Format(
        "OpenGotha",
        "The whole tournament, to carry on in OpenGotha or Pairgoth.",
        write_opengotha,
        lambda _: ".xml",
        ("clock",),
        marks_unrated=False,
    ),
    "egf": Format(
        "EGF table",
        "The results, for the European Go Database.",
        table_writer.write_egf,
        lambda outgoing: f".{table_writer.handicap_rule(outgoing)}",
        ("clock", "country"),
        only_for_rating=True,
        other_endings=(".txt", *(f".h{reduction}" for reduction in range(10))),
    ),
    "ffg": Format(
        "FFG results",
        "The results, for the French federation.",
        table_writer.write_ffg,
        lambda _: ".tou",
        ("clock",),
        only_for_rating=True,
        file_name=table_writer.ffg_name,
    ),
    "aga": Format(
        "AGA results",
        "The results, to e-mail to the AGA for rating.",
        write_aga,
        lambda _: ".txt",
        ("rules",),
        only_for_rating=True,
    ),
    "tde": Format(
        "AGA register",
        "A folder with register.tde and a file for each round, for the AGA's programs.",
        write_tde,
        lambda _: "",
        ("rules",),
        only_for_rating=True,
    ),
    "trf": Format(
        "FIDE report (TRF26)",
        "The whole tournament, for rating or to carry on in another chess program.",
        write_trf26,
        lambda _: ".trf",
        ("clock", "country"),
        CHESS,
        other_endings=(".txt", ".trfx", ".trf16", ".trf26"),
    ),
    "trf16": Format(
        "FIDE report (TRF16)",
        "The same in the older form, for programs that do not read TRF26.",
        write_trf16,
        lambda _: ".trf",
        ("clock", "country"),
        CHESS,
        other_endings=(".txt", ".trfx", ".trf16", ".trf26"),
    ),
}
