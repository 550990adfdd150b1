"""Draw, publish and print every tournament of the event at once. One that is not ready is named and left."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from tdapp.director.core.desk import Desk
from tdapp.director.papers import printing
from tdapp.director.papers.documents import DOCUMENTS, document
from tdapp.director.reading.next_step import Step
from tdapp.director.reading.stage import read_rules
from tdapp.director.rounds import drawing
from tdapp.director.rounds.next_round import pair_next
from tdapp.director.rounds.progress import progress
from tdapp.director.sections.sections import Section, sections
from tdapp.engine.entries.lifecycle import Status
from tdapp.engine.errors import Refusal
from tdapp.engine.stage.jobs import DrawJob
from tdapp.engine.stage.proposal import NoDraw, Proposal
from tdapp.reports.document import Document


@dataclass(frozen=True)
class DrawsJob:
    """Several draws as one job, which can be pickled. Both mappings go by the tournament's id."""

    jobs: Mapping[int, DrawJob]
    left: Mapping[int, str]
    """Why each of the others cannot be drawn."""

    @property
    def is_slow(self) -> bool:
        # Draws that are each quick enough add up.
        entrants = sum(len(job.snapshot.entrants) for job in self.jobs.values())
        return entrants > 200 or any(job.is_slow for job in self.jobs.values())

    def __call__(self) -> dict[int, Proposal | str]:
        """A proposal for each, or why there is none."""
        answers: dict[int, Proposal | str] = {}
        for tournament_id, job in self.jobs.items():
            try:
                answers[tournament_id] = job()
            except Refusal as refusal:
                answers[tournament_id] = _cause(refusal)
        return answers


@dataclass(frozen=True)
class Papers:
    documents: tuple[Document, ...]
    rounds: tuple[tuple[int, int], ...]
    """The stage and the number of each round that they show."""
    left: tuple[str, ...]


def plan_draws(desk: Desk) -> DrawsJob:
    jobs, left = {}, {}
    with desk.reading():
        for section in sections(desk):
            stage_id, step = section.stage_id, section.progress.step
            if step is Step.NEXT_STAGE and (follower := read_rules(desk, stage_id).follower):
                stage_id = follower
            elif step is not Step.DRAW:
                left[section.id] = _not_ready(section)
                continue
            try:
                jobs[section.id] = drawing.plan_draw(desk, stage_id)
            except Refusal as refusal:
                left[section.id] = _cause(refusal)
    return DrawsJob(jobs, left)


def save_draws(desk: Desk, job: DrawsJob, answers: Mapping[int, Proposal | str]) -> None:
    """Raises `drawing.OutOfDate` if any of them changed during the draw."""
    proposals = {key: answer for key, answer in answers.items() if not isinstance(answer, str)}
    left = {**job.left, **{key: answer for key, answer in answers.items() if isinstance(answer, str)}}
    ready = sections(desk)
    if {section.id for section in ready} != left.keys() | proposals.keys():
        raise drawing.OutOfDate("The tournaments changed during the draw. Draw again.")
    _each(desk, "Draw", ready, left, lambda s: drawing.save_draw(desk, job.jobs[s.id], proposals[s.id]))


def draw_all(desk: Desk) -> None:
    job = plan_draws(desk)
    save_draws(desk, job, job())


def publish_all(desk: Desk) -> list[int]:
    """Returns the ids of the tournaments that were published."""

    def publish(section: Section) -> None:
        drawing.publish(desk, section.stage_id)

    found = sections(desk)
    left = {s.id: _not_ready(s) for s in found if s.progress.step is not Step.PUBLISH}
    return _each(desk, "Publish", found, left, publish)


def draw_and_publish_all(desk: Desk) -> None:
    _each(desk, "Draw and publish", sections(desk), {}, lambda section: pair_next(desk, section.stage_id))


def papers(desk: Desk, names: Sequence[str], round_number: int | None = None, among: Collection[int] = ()) -> Papers:
    """These documents for each tournament in turn, or each of ``among``, so that the stack parts by section."""
    if unknown := [name for name in names if name not in DOCUMENTS]:
        raise Refusal(f'There is no document "{unknown[0]}". There are: {", ".join(DOCUMENTS)}.')
    documents: list[Document] = []
    rounds, left = [], []
    with desk.reading():
        for section in sections(desk):
            if section.status is Status.DELETED or (among and section.id not in among):
                continue
            try:
                documents += [document(desk, section.stage_id, name, round_number=round_number) for name in names]
            except Refusal as refusal:
                left.append(f"{section.name} is left out. {refusal}")
            else:
                rounds.append((section.stage_id, round_number or progress(desk, section.stage_id).published or 1))
    if not documents:
        raise Refusal("\n".join(["There is nothing to print.", *left]))
    return Papers(tuple(documents), tuple(rounds), tuple(left))


def slips_printed(desk: Desk, rounds: Sequence[tuple[int, int]]) -> None:
    """As `printing.slips_printed`, in one step for `Papers.rounds`."""
    with desk.command():
        for stage_id, number in rounds:
            printing.slips_printed(desk, stage_id, number)


def _each(
    desk: Desk, verb: str, found: Sequence[Section], left: Mapping[int, str], change: Callable[[Section], object]
) -> list[int]:
    """One step for all. A refusal can come half-way through a section, so the step then starts again without it."""
    causes = dict(left)
    while True:
        ready = [section for section in found if section.id not in causes]
        notes = [f"{section.name} was left. {causes[section.id]}" for section in found if section.id in causes]
        if not ready:
            raise Refusal("\n".join([f"No tournament is ready to {verb.lower()}.", *notes]))
        # Commas alone part the names, since these often hold an "and" themselves.
        which = ", ".join(section.name for section in ready) if len(ready) <= 4 else f"{len(ready)} sections"
        current = None
        try:
            with desk.command(f"{verb} {which}") as work:
                work.warnings += notes
                for current in ready:
                    before = len(work.warnings)
                    change(current)
                    work.warnings[before:] = [f"{current.name}: {text}" for text in work.warnings[before:]]
                current = None
        except Refusal as refusal:
            if current is None or isinstance(refusal, drawing.OutOfDate):
                raise
            causes[current.id] = _cause(refusal)
        else:
            return [section.id for section in ready]


def _not_ready(section: Section) -> str:
    return f"Its next step is: {section.progress.step_label}."


def _cause(refusal: Refusal) -> str:
    if isinstance(refusal, NoDraw):
        return f"{refusal.cause} Draw it on its own to see the ways out."
    return " ".join(str(refusal).splitlines())
