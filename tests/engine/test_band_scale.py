from fractions import Fraction

import pytest

from tdapp.engine.entries.band_scale import PlainScale, RankScale, band_letter
from tdapp.engine.entries.bands import band_of
from tdapp.engine.errors import Refusal

RANKS, RATINGS = RankScale(), PlainScale()


@pytest.mark.parametrize(
    ("scale", "typed", "written"),
    [
        (RANKS, "10K, 1D,5k", "1d 5k 10k"),
        (RANKS, "3 dan 10 kyu; 10k", "3d 10k"),
        (RANKS, "2 -10 -4,5", "2d -4.5 10k"),
        (RANKS, "1d,10k,35k", "1d 10k 35k"),
        (RATINGS, "1600,2000, 1799,5", "2000 1799.5 1600"),
    ],
)
def test_breaks_are_read_as_people_type_them(scale, typed, written):
    assert scale.write_breaks(scale.read_breaks(typed)) == written


@pytest.mark.parametrize(("scale", "typed"), [(RANKS, "2100"), (RANKS, "0.5"), (RANKS, "12d"), (RATINGS, "3k")])
def test_a_break_off_the_scale_is_refused(scale, typed):
    with pytest.raises(Refusal, match=typed):
        scale.read_breaks(typed)


def test_bands_say_whom_they_take():
    assert RANKS.ranges(RANKS.read_breaks("2d 1d 10k -15.5")) == [
        *("2d and stronger", "1d", "1k to 10k", "11k to -15.5", "below -15.5")
    ]
    assert RATINGS.ranges([2000, 1600]) == ["2000 and above", "1600 to under 2000", "under 1600"]
    assert [band_letter(band) for band in (0, 25, 26)] == ["A", "Z", "AA"]


@pytest.mark.parametrize(
    ("scale", "strengths"), [(RANKS, "3.5 1 1.99 -1 -1.5 -4.99 -10.5"), (RATINGS, "2400 2399 1800 1234.5 1000")]
)
def test_a_break_between_two_bars_parts_exactly_their_players(scale, strengths):
    strengths = [Fraction(text) for text in strengths.split()]
    bars = scale.histogram(strengths, [])
    assert sum(bar.players for bar in bars) == len(strengths) and len(bars) <= 41
    for gap, bar in enumerate(bars[:-1], 1):
        assert scale.position(bar.weakest, bars) == gap
        assert sum(b.players for b in bars[:gap]) == sum(band_of(s, [bar.weakest]) == 0 for s in strengths)


def test_the_histogram_reaches_breaks_beyond_the_field_and_inside_a_rank():
    breaks = RANKS.read_breaks("1.75 -2.25 3k")
    bars = RANKS.histogram([Fraction(-3, 2)], breaks)
    assert [bar.label for bar in bars] == ["1d", "1k", "2k", "3k", "4k"]
    assert [RANKS.position(weakest, bars) for weakest in breaks] == [0.25, 2.25, 4]
