"""The slowest seeded tests run a sample of their cases, unless TDAPP_SWEEP is "whole", as it is in CI."""

import os

import pytest

_IS_WHOLE = os.environ.get("TDAPP_SWEEP") == "whole"
only_in_the_whole_sweep = pytest.mark.skipif(not _IS_WHOLE, reason="slow, so it runs only with TDAPP_SWEEP=whole")


def sweep(whole, *, sample):
    return whole if _IS_WHOLE else sample
