"""The slowest seeded tests run a sample of their cases, which keeps CI under ten minutes."""

import os


def sweep(whole, *, sample):
    return whole if os.environ.get("TDAPP_SWEEP") == "whole" else sample
