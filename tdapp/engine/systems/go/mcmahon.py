"""McMahon: a Swiss in which stronger players start on a higher score."""

from tdapp.engine.systems.go.settings import GoSettings
from tdapp.engine.systems.go.system import GoSystem


class McMahon(GoSystem):
    name = "mcmahon"
    label = "McMahon"
    defaults = GoSettings()
