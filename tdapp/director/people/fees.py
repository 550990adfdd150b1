"""Record what each player is to pay and has paid. The money itself changes hands elsewhere."""

from collections.abc import Sequence
from fractions import Fraction

from tdapp.director.core.desk import Desk
from tdapp.director.guards.fee_accounts import Account, read_accounts
from tdapp.engine.entries.entry_rules import Money, money
from tdapp.engine.errors import Refusal
from tdapp.engine.words import count, full_name
from tdapp.models.event import Player


def accounts(desk: Desk) -> list[Account]:
    """Every player's account, sorted by name."""
    with desk.reading() as session:
        return read_accounts(session)


def set_paid(desk: Desk, players: Sequence[int], amount: str | None = None) -> None:
    """``amount`` is all that each has paid so far. Without it, they have paid what is due."""
    with desk.command() as work:
        due = {account.player: account.due for account in read_accounts(work.session)}
        rows = [work.get(Player, player) for player in players]
        for row in rows:
            row.fee_paid = due[row.id] if amount is None else _read(amount)
        work.label = f"Fee of {_who(rows)}: " + ("paid in full" if amount is None else f"{money(_read(amount))} paid")


def set_due(desk: Desk, players: Sequence[int], amount: str) -> None:
    """A blank amount goes back to the fees of their tournaments."""
    with desk.command() as work:
        rows, due = [work.get(Player, player) for player in players], _read(amount) if amount.strip() else None
        for row in rows:
            row.fee_due = due
        work.label = f"Fee of {_who(rows)}: {'the usual amount' if due is None else money(due)} due"


def set_waived(desk: Desk, players: Sequence[int], *, waived: bool) -> None:
    with desk.command() as work:
        rows = [work.get(Player, player) for player in players]
        for row in rows:
            row.fee_waived = waived
        work.label = f"Fee of {_who(rows)}: {'waived' if waived else 'no longer waived'}"


def _read(text: str) -> Fraction:
    try:
        return Money().read(text.strip())
    except ValueError:
        raise Refusal(f'"{text}" is not an amount. Write it like 12 or 12.50, with no sign for thousands.') from None


def _who(players: Sequence[Player]) -> str:
    if len(players) != 1:
        return count(len(players), "player")
    return full_name(players[0].family_name, players[0].given_name)
