"""The sample events on offer. This loads nothing, so the start screen can list them; `director.api.demo` makes them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    label: str
    title: str
    about: str


SAMPLES = {
    "go": Sample("Go weekend", "Lakeside Open (sample)", "A McMahon tournament, in round 3"),
    "chess": Sample("Chess Swiss", "Riverside Rapid (sample)", "FIDE pairings with a half-point bye, in round 3"),
    "pools": Sample("Pools and bracket", "Hilltop Cup (sample)", "The pools are over, and the knock-out has begun"),
    "doubles": Sample("Doubles evening", "Wednesday Kicker (sample)", "Rotating partners on three tables"),
    "ladder": Sample("Ladder night", "Northgate Ladder (sample)", "A club ladder with open challenges"),
    "programs": Sample("Programs", "Programs Cup (sample)", "Built-in players, whom tdapp referees"),
}
