"""McMahon: a Swiss in which stronger players start on a higher score."""

from tdapp.engine.go.settings import GoSettings
from tdapp.engine.go.system import GoSystem


class McMahon(GoSystem):
    name = "mcmahon"
    label = "McMahon"
    defaults = GoSettings()
