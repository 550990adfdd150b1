"""Small invented tournaments in other programs' formats."""

import json

from tdapp.director.transfer.importing import read_source

REGISTER = """\
## TOURNEY Harbour Cup # third
## Date 2031/05/17 2031/05/18
## RULES AGA
## ROUNDS 4
## HANDICAPS MAX
## BAND_BREAKS 5K 2D
## COFFEE at ten
## DROP_4 usa7003
## BYE_CANDIDATES TMP1

# Paid at the door.
USA07001 de Mare, Inès Luz   4d    Club = Quay  # treasurer
7002     O'Dell, Tom         2.35  fee=5
usa7003  Reed, Ann, Jr.      -1.0
# The juniors.
USA7004  Xu, Bo              5k    DROP2 CLUB=Quay
USA7005  Ude, Ike            -5.99 # has a train drop3 to catch
USA7006  Vik, Liv            12K
USA7007  Gone, Al            -12.5 DROP
TMP01    House               20k
"""
ROUND_1 = """\
# The first round.
USA7001 7002   W 2 0.5 # top board
usa7003 USA7004 b 4 -5
USA7005 USA7006 ? 7 0.5
"""

TABLE = """\
; CL[B]
; EV[Harbour Cup]
; PC[NO, Bodø]
; DT[2031-05-17,2031-05-18]
; HA[h9]
; KM[6.5]
; TM[62.5]
;
1 De_Mare Inès  4d FR 75Qu  2½  4  2+/w0  3=/b0  0+     |10000001
2 Odell Tom     2d UK xxxx  2   4½ 1-/b0  4+/w3  3+!w0
3 Reed Ann      1k XX Quay  1½  5  4+/w2  1=/w0  2-!b0
  Xu Bo         5k CN Quay  0   3½ 3-/b2  2-/b3  0-     |10000004
"""

XML = """\
<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<Tournament dataVersion="201">
<Players>
<Player name="Çelik" firstName="Emin" rank="2D" rating="2210" club="Quay" country="TR" egfPin="10000001"/>
<Player name="de Mare" firstName="Inès" rank="1K" rating="2000" smmsCorrection="1"/>
<Player name="Xu" firstName="Bo" rank="5K" rating="1600" participating="10111111111111111111"/>
</Players>
<Games>
<Game roundNumber="1" tableNumber="1" whitePlayer="ÇELIKEMIN" blackPlayer="DEMAREINÈS" result="RESULT_WHITEWINS"/>
</Games>
<ByePlayers>
<ByePlayer roundNumber="1" player="XUBO"/>
</ByePlayers>
<TournamentParameterSet>
<GeneralParameterSet name="Harbour Cup" numberOfRounds="3" genMMBar="2D" genMMS2ValueBye="2" beginDate="2031-05-17"/>
</TournamentParameterSet>
</Tournament>
"""


def tour(**changes):
    """A Pairgoth file, with each player and each game on a line of its own."""
    players = [
        {
            "id": 11,
            "name": "de Mare",
            "firstname": "Inès",
            "rank": 3,
            "rating": 2400,
            "country": "fr",
            "egf": "10000001",
        },
        {"id": 12, "name": "Odell", "firstname": "Tom", "rank": -1, "rating": 2000, "mmsCorrection": 1},
        {"id": 13, "name": "Xu", "firstname": "Bo", "rank": 6, "rating": 2700, "pro": 2, "skip": [3]},
        {"id": 14, "name": "Late", "firstname": "Liv", "rank": -12, "rating": 900, "final": False},
    ]
    content = {
        "type": "INDIVIDUAL",
        "name": "Harbour Cup",
        "startDate": "2031-05-17",
        "komi": 6.5,
        "rounds": 3,
        "timeSystem": {"type": "FISCHER", "mainTime": 2700, "increment": 15},
        "pairing": {
            "type": "MAC_MAHON",
            "mmBar": 2,
            "placement": ["MMS", "SOSMM1", "NONE"],
            "main": {"scoreWeight": 1e11, "firstSeed": "SPLIT_AND_FOLD", "mmsValueAbsent": 0.0},
        },
        "players": players,
        "games": [[{"t": 4, "w": 11, "b": 12, "h": 2, "r": "b"}, {"t": 0, "w": 0, "b": 13, "r": "b"}], [], []],
    }
    text = json.dumps(content | changes, ensure_ascii=False)
    return text.replace('{"id"', '\n{"id"').replace('{"t"', '\n{"t"')


def written(folder, files):
    """The path of the first file."""
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / next(iter(files))


def read(folder, name, text):
    return read_source(written(folder, {name: text}))


def games_of(record, number=1):
    """White, Black, handicap and result."""
    names = [player.family_name for player in record.players]
    games = record.rounds[number - 1].games
    return [(names[game.first], names[game.second], game.handicap, game.result and game.result.code) for game in games]
