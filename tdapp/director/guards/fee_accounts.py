"""Fees due, paid and waived. A player has one account for the whole event, whatever they play in."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from tdapp.director.guards.admission import rules_of
from tdapp.engine.entries.entry_rules import money
from tdapp.engine.entries.lifecycle import EntryState, Status
from tdapp.engine.words import both_names, full_name, in_alphabet
from tdapp.models.event import Player
from tdapp.models.tournament import Entry, Member, Tournament

_ZERO = Fraction(0)


@dataclass(frozen=True)
class Account:
    player: int
    name: str
    club: str
    due: Fraction
    paid: Fraction
    waived: Fraction
    """What was still owed, where the director has let it go."""
    is_waived: bool = False

    @property
    def owed(self) -> Fraction:
        """Below 0, it is to be paid back."""
        return self.due - self.paid - self.waived


def read_accounts(session: Session) -> list[Account]:
    """Every player's account, sorted by name."""
    charged = select(Tournament).where(Tournament.status != Status.DELETED)
    fees = {tournament.id: fee for tournament in session.scalars(charged) if (fee := rules_of(tournament).fee)}
    usual: dict[int, Fraction] = defaultdict(Fraction)
    entered = select(Member.player_id, Entry.tournament_id).join(Entry).where(Entry.tournament_id.in_(fees))
    for player, tournament in session.execute(
        entered.where(Entry.state.in_((EntryState.APPLIED, EntryState.REGISTERED))).distinct()
    ):
        usual[player] += fees[tournament]
    rows = []
    names = Player.family_name, Player.given_name, Player.latin_name
    found = session.execute(select(Player.id, *names, Player.club, Player.fee_due, Player.fee_paid, Player.fee_waived))
    for p in sorted(found, key=lambda p: in_alphabet(full_name(p.family_name, p.given_name), p.latin_name)):
        due = usual.get(p.id, _ZERO) if p.fee_due is None else p.fee_due
        waived = max(_ZERO, due - p.fee_paid) if p.fee_waived else _ZERO
        name = both_names(full_name(p.family_name, p.given_name), p.latin_name)
        rows.append(Account(p.id, name, p.club, due, p.fee_paid, waived, p.fee_waived))
    return rows


def totals(rows: Sequence[Account]) -> dict[str, Fraction]:
    """One player's credit does not offset another's debt."""
    return {
        "due": sum((row.due for row in rows), _ZERO),
        "paid": sum((row.paid for row in rows), _ZERO),
        "waived": sum((row.waived for row in rows), _ZERO),
        "owed": sum((max(_ZERO, row.owed) for row in rows), _ZERO),
        "to_pay_back": sum((max(_ZERO, -row.owed) for row in rows), _ZERO),
    }


def writer(rows: Sequence[Account]) -> Callable[[Fraction], str]:
    """Writes every amount of a list with cents if any has them, so that the columns line up."""
    return partial(money, with_cents=any(amount.denominator > 1 for row in rows for amount in (row.due, row.paid)))


def totals_in_words(rows: Sequence[Account]) -> str:
    shown = ((key, amount) for key, amount in totals(rows).items() if amount or key != "to_pay_back")
    return " · ".join(f"{key.replace('_', ' ').capitalize()} {writer(rows)(amount)}" for key, amount in shown)


def debtors(session: Session, tournament_id: int) -> list[str]:
    own = set(session.scalars(select(Member.player_id).join(Entry).filter_by(tournament_id=tournament_id)))
    return [account.name for account in read_accounts(session) if account.owed > 0 and account.player in own]
