"""The placement criteria, by the codes that Go programs use. M builds on MMS, and W on wins."""

from tdapp.engine.game.ranks import rank_name
from tdapp.engine.stage.standings import Criterion
from tdapp.engine.words import decimal

CRITERIA = {
    criterion.code: criterion
    for criterion in (
        Criterion("MMS", "MMS", "McMahon score: the start score plus the points since"),
        Criterion("NBW", "Wins", "number of wins, a draw counting half"),
        Criterion("SOSM", "SOS", "sum of the opponents' McMahon scores"),
        Criterion("SOSM-1", "SOS-1", "sum of the opponents' McMahon scores, without its lowest round"),
        Criterion("SOSM-2", "SOS-2", "sum of the opponents' McMahon scores, without its two lowest rounds"),
        Criterion("SODOSM", "SODOS", "sum of the beaten opponents' McMahon scores"),
        Criterion("SOSOSM", "SOSOS", "sum of the opponents' SOS by McMahon score"),
        Criterion("CUSSM", "CUSS", "sum of the player's own McMahon score after each round"),
        Criterion("SOSW", "SOS", "sum of the opponents' wins"),
        Criterion("SOSW-1", "SOS-1", "sum of the opponents' wins, without its lowest round"),
        Criterion("SOSW-2", "SOS-2", "sum of the opponents' wins, without its two lowest rounds"),
        Criterion("SODOSW", "SODOS", "sum of the beaten opponents' wins"),
        Criterion("SOSOSW", "SOSOS", "sum of the opponents' SOS by wins"),
        Criterion("CUSSW", "CUSS", "sum of the player's own wins after each round"),
        Criterion("DC", "DC", "direct confrontation among those still tied"),
        Criterion("SDC", "SDC", "wins among those still tied, if all their games had a winner"),
        Criterion("EXT", "EXT", "exploits tried: the opponents' wins, weighted by how hard the game was"),
        Criterion("EXR", "EXR", "exploits achieved: EXT over the games won"),
        Criterion("CAT", "Cat.", "category, the strongest first"),
        Criterion("Rank", "Rank", "rank, the strongest first", lambda value: rank_name(int(value))),
        Criterion("Rating", "Rating", "rating, the highest first", decimal),
        Criterion("CPS", "Cup", "cup score: each round doubles the points before it"),
        Criterion("STS", "STS", "McMahon score, with a bonus for unbeaten players on the bar"),
        Criterion("SOSTS", "SOSTS", "sum of the opponents' STS"),
        Criterion("HAHN", "Hahn", "Hahn points, which reward the margin of each game"),
        Criterion("TEAMP", "MP", "match points: 2 for a win and 1 for a draw"),
        Criterion("SOST", "SOST", "sum of the opponents' match points"),
        Criterion("BDW", "BP", "board points"),
        *(Criterion(f"BDW{n}U", f"BP{n}", f"board points down to board {n}") for n in range(1, 10)),
        Criterion("SMMS", "Start", "McMahon start score"),
    )
}
