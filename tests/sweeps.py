"""The slowest seeded tests run a sample of their cases, unless TDAPP_SWEEP is "whole", as it is in CI."""

import os


def sweep(whole, *, sample):
    return whole if os.environ.get("TDAPP_SWEEP") == "whole" else sample
