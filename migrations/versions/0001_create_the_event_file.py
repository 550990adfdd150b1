"""Create the event file"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "announcement",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("state", sa.String(20), nullable=False),
        sa.Column("audience", sa.String(20), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_announcement")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "closed_table",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_closed_table")),
        sa.UniqueConstraint("number", name=op.f("uq_closed_table_number")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "director",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("is_owner", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_director")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "event",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("venue", sa.String(), nullable=False),
        sa.Column("start_date", sa.Date(), nullable=True),
        sa.Column("end_date", sa.Date(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_event")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "journal_step",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_journal_step")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("journal_step", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_journal_step_undone"), ["undone"], unique=False)

    op.create_table(
        "keyboard",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("director_id", sa.Integer(), nullable=True),
        sa.Column("read_only", sa.Boolean(), nullable=False),
        sa.Column("lock_note", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_keyboard")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "library_game",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("warnings", sa.JSON(), nullable=False),
        sa.Column("extents", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_library_game")),
        sa.UniqueConstraint("name", name=op.f("uq_library_game_name")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "log",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("who", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("effects", sa.String(), nullable=False),
        sa.Column("players", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_log")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "owed_abort",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("wire_id", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_owed_abort")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "played_rules",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("roles", sa.JSON(), nullable=False),
        sa.Column("extents", sa.JSON(), nullable=False),
        sa.Column("board", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_played_rules")),
        sa.UniqueConstraint("digest", name=op.f("uq_played_rules_digest")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "player",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("family_name", sa.String(), nullable=False),
        sa.Column("given_name", sa.String(), nullable=False),
        sa.Column("latin_name", sa.String(), nullable=False),
        sa.Column("club", sa.String(), nullable=False),
        sa.Column("country", sa.String(), nullable=False),
        sa.Column("school", sa.String(), nullable=False),
        sa.Column("team", sa.String(), nullable=False),
        sa.Column("federation_ids", sa.JSON(), nullable=False),
        sa.Column("birth_date", sa.Date(), nullable=True),
        sa.Column("sex", sa.String(), nullable=False),
        sa.Column("contact", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("custom", sa.JSON(), nullable=False),
        sa.Column("fee_due", sa.String(), nullable=True),
        sa.Column("fee_paid", sa.String(), nullable=False),
        sa.Column("fee_waived", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_player")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tournament",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("profile", sa.String(), nullable=False),
        sa.Column("status", sa.String(20), nullable=False),
        sa.Column("resumes_as", sa.String(20), nullable=True),
        sa.Column("registration_closed", sa.Boolean(), nullable=False),
        sa.Column("no_challenges", sa.Boolean(), nullable=False),
        sa.Column("unrated", sa.Boolean(), nullable=False),
        sa.Column("entry_rules", sa.JSON(), nullable=False),
        sa.Column("game_rules", sa.JSON(), nullable=False),
        sa.Column("band_breaks", sa.JSON(), nullable=False),
        sa.Column("tables", sa.String(), nullable=False),
        sa.Column("group_ranking", sa.JSON(), nullable=False),
        sa.Column("prizes", sa.JSON(), nullable=False),
        sa.Column("origin", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournament")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "apart_group",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("never", sa.Boolean(), nullable=False),
        sa.Column("rounds", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name=op.f("fk_apart_group_tournament_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_apart_group")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("apart_group", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_apart_group_tournament_id"), ["tournament_id"], unique=False)

    op.create_table(
        "entry",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("attendance", sa.String(20), nullable=False),
        sa.Column("state", sa.String(20), nullable=False),
        sa.Column("waits_as", sa.String(20), nullable=True),
        sa.Column("entered_at", sa.DateTime(), nullable=True),
        sa.Column("accepted", sa.String(20), nullable=True),
        sa.Column("waived", sa.Boolean(), nullable=False),
        sa.Column("comment", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.Column("event_rating", sa.String(), nullable=True),
        sa.Column("event_rank", sa.String(), nullable=False),
        sa.Column("correction", sa.Integer(), nullable=False),
        sa.Column("start_stage", sa.Integer(), nullable=False),
        sa.Column("standby", sa.Boolean(), nullable=False),
        sa.Column("fixed_table", sa.Integer(), nullable=True),
        sa.Column("origin", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name=op.f("fk_entry_tournament_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_entry")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("entry", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_entry_tournament_id"), ["tournament_id"], unique=False)

    op.create_table(
        "journal_row",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("step_id", sa.Integer(), nullable=False),
        sa.Column("table_name", sa.String(), nullable=False),
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("old", sa.String(), nullable=True),
        sa.Column("new", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(
            ["step_id"], ["journal_step.id"], name=op.f("fk_journal_row_step_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_journal_row")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("journal_row", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_journal_row_step_id"), ["step_id"], unique=False)

    op.create_table(
        "run",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("game_number", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("rules_id", sa.Integer(), nullable=False),
        sa.Column("wire_id", sa.String(), nullable=False),
        sa.Column("seats", sa.JSON(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("steps", sa.Integer(), nullable=False),
        sa.Column("faults", sa.JSON(), nullable=False),
        sa.Column("waiting", sa.JSON(), nullable=False),
        sa.Column("ending", sa.String(), nullable=True),
        sa.Column("goals", sa.JSON(), nullable=False),
        sa.Column("forfeited", sa.JSON(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("for_ruling", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["rules_id"], ["played_rules.id"], name=op.f("fk_run_rules_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_run")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("run", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_run_ending"), ["ending"], unique=False)
        batch_op.create_index(batch_op.f("ix_run_match_id"), ["match_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_run_rules_id"), ["rules_id"], unique=False)

    op.create_table(
        "stage",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("system", sa.String(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("source_stage_id", sa.Integer(), nullable=True),
        sa.Column("source_rule", sa.JSON(), nullable=False),
        sa.Column("arranged", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["source_stage_id"], ["stage.id"], name=op.f("fk_stage_source_stage_id")),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name=op.f("fk_stage_tournament_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_stage")),
        sa.UniqueConstraint("tournament_id", "position", name=op.f("uq_stage_tournament_id_position")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("stage", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_stage_source_stage_id"), ["source_stage_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_stage_tournament_id"), ["tournament_id"], unique=False)

    op.create_table(
        "strength",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("scale", sa.String(), nullable=False),
        sa.Column("rank", sa.String(), nullable=False),
        sa.Column("rating", sa.String(), nullable=True),
        sa.Column("games", sa.Integer(), nullable=True),
        sa.Column("rated_games", sa.Integer(), nullable=True),
        sa.Column("last_played", sa.Date(), nullable=True),
        sa.Column("title", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_strength_player_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_strength")),
        sa.UniqueConstraint("player_id", "scale", name=op.f("uq_strength_player_id_scale")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("strength", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_strength_player_id"), ["player_id"], unique=False)

    op.create_table(
        "apart_member",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("group_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_apart_member_entry_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["group_id"], ["apart_group.id"], name=op.f("fk_apart_member_group_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_apart_member")),
        sa.UniqueConstraint("group_id", "entry_id", name=op.f("uq_apart_member_group_id_entry_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("apart_member", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_apart_member_entry_id"), ["entry_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_apart_member_group_id"), ["group_id"], unique=False)

    op.create_table(
        "chosen_game",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("round_number", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["library_game.id"], name=op.f("fk_chosen_game_game_id")),
        sa.ForeignKeyConstraint(["stage_id"], ["stage.id"], name=op.f("fk_chosen_game_stage_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_chosen_game")),
        sa.UniqueConstraint("stage_id", "round_number", name=op.f("uq_chosen_game_stage_id_round_number")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("chosen_game", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_chosen_game_game_id"), ["game_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_chosen_game_stage_id"), ["stage_id"], unique=False)

    op.create_table(
        "final_result",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("stage", sa.String(), nullable=False),
        sa.Column("rank", sa.String(), nullable=False),
        sa.Column("rating", sa.String(), nullable=True),
        sa.Column("disqualified", sa.Boolean(), nullable=False),
        sa.Column("comment", sa.String(), nullable=False),
        sa.Column("note", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_final_result_entry_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_final_result")),
        sa.UniqueConstraint("entry_id", name=op.f("uq_final_result_entry_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("final_result", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_final_result_entry_id"), ["entry_id"], unique=False)

    op.create_table(
        "member",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("entry_rank", sa.String(), nullable=False),
        sa.Column("entry_rating", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_member_entry_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_member_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_member")),
        sa.UniqueConstraint("entry_id", "player_id", name=op.f("uq_member_entry_id_player_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("member", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_member_entry_id"), ["entry_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_member_player_id"), ["player_id"], unique=False)

    op.create_table(
        "placement",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("start_rank", sa.Integer(), nullable=True),
        sa.Column("seed", sa.Integer(), nullable=True),
        sa.Column("pool", sa.Integer(), nullable=True),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_placement_entry_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["stage_id"], ["stage.id"], name=op.f("fk_placement_stage_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_placement")),
        sa.UniqueConstraint("stage_id", "entry_id", name=op.f("uq_placement_stage_id_entry_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("placement", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_placement_entry_id"), ["entry_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_placement_stage_id"), ["stage_id"], unique=False)

    op.create_table(
        "round",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("published", sa.Boolean(), nullable=False),
        sa.Column("drawn_from", sa.String(), nullable=False),
        sa.Column("explanation", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["stage_id"], ["stage.id"], name=op.f("fk_round_stage_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_round")),
        sa.UniqueConstraint("stage_id", "number", name=op.f("uq_round_stage_id_number")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("round", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_round_stage_id"), ["stage_id"], unique=False)

    op.create_table(
        "run_step",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("at", sa.Integer(), nullable=False),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("faults", sa.JSON(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["run.id"], name=op.f("fk_run_step_run_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_run_step")),
        sa.UniqueConstraint("run_id", "number", name=op.f("uq_run_step_run_id_number")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("run_step", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_run_step_run_id"), ["run_id"], unique=False)

    op.create_table(
        "skip",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("round_number", sa.Integer(), nullable=False),
        sa.Column("points", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_skip_entry_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["stage_id"], ["stage.id"], name=op.f("fk_skip_stage_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_skip")),
        sa.UniqueConstraint(
            "stage_id", "entry_id", "round_number", name=op.f("uq_skip_stage_id_entry_id_round_number")
        ),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("skip", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_skip_entry_id"), ["entry_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_skip_stage_id"), ["stage_id"], unique=False)

    op.create_table(
        "stage_action",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["stage_id"], ["stage.id"], name=op.f("fk_stage_action_stage_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_stage_action")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("stage_action", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_stage_action_stage_id"), ["stage_id"], unique=False)

    op.create_table(
        "action_entry",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("action_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["action_id"], ["stage_action.id"], name=op.f("fk_action_entry_action_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_action_entry_entry_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_action_entry")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("action_entry", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_action_entry_action_id"), ["action_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_action_entry_entry_id"), ["entry_id"], unique=False)

    op.create_table(
        "match",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=True),
        sa.Column("table_number", sa.Integer(), nullable=True),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.Column("held", sa.Boolean(), nullable=False),
        sa.Column("amended", sa.Boolean(), nullable=False),
        sa.Column("slot", sa.String(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("explanation", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["round_id"], ["round.id"], name=op.f("fk_match_round_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["stage_id"], ["stage.id"], name=op.f("fk_match_stage_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_match")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("match", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_match_round_id"), ["round_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_match_stage_id"), ["stage_id"], unique=False)

    op.create_table(
        "round_clock",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tournament_id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=True),
        sa.Column("label", sa.String(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=True),
        sa.Column("ends_at", sa.Integer(), nullable=True),
        sa.Column("paused_with", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["round_id"], ["round.id"], name=op.f("fk_round_clock_round_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name=op.f("fk_round_clock_tournament_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_round_clock")),
        sa.UniqueConstraint("tournament_id", name=op.f("uq_round_clock_tournament_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("round_clock", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_round_clock_round_id"), ["round_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_round_clock_tournament_id"), ["tournament_id"], unique=False)

    op.create_table(
        "sit_out",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("round_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("explanation", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_sit_out_entry_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["round_id"], ["round.id"], name=op.f("fk_sit_out_round_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sit_out")),
        sa.UniqueConstraint("round_id", "entry_id", name=op.f("uq_sit_out_round_id_entry_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("sit_out", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_sit_out_entry_id"), ["entry_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_sit_out_round_id"), ["round_id"], unique=False)

    op.create_table(
        "game",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("handicap", sa.Integer(), nullable=False),
        sa.Column("komi", sa.String(), nullable=True),
        sa.Column("ending", sa.String(20), nullable=True),
        sa.Column("margin", sa.String(), nullable=True),
        sa.Column("provisional", sa.Boolean(), nullable=False),
        sa.Column("unrated", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], name=op.f("fk_game_match_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_game")),
        sa.UniqueConstraint("match_id", "number", name=op.f("uq_game_match_id_number")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("game", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_game_ending"), ["ending"], unique=False)
        batch_op.create_index(batch_op.f("ix_game_match_id"), ["match_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_game_provisional"), ["provisional"], unique=False)

    op.create_table(
        "incident",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("director", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("about", sa.String(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("match_id", sa.Integer(), nullable=True),
        sa.Column("resolved_at", sa.DateTime(), nullable=True),
        sa.Column("outcome", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], name=op.f("fk_incident_match_id"), ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_incident_player_id"), ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_incident")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("incident", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_incident_match_id"), ["match_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_incident_player_id"), ["player_id"], unique=False)

    op.create_table(
        "ruling",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("stage_id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=True),
        sa.Column("entry_id", sa.Integer(), nullable=True),
        sa.Column("kind", sa.String(20), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("director", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("amount", sa.String(), nullable=True),
        sa.Column("round_number", sa.Integer(), nullable=False),
        sa.Column("old_result", sa.String(), nullable=True),
        sa.Column("new_result", sa.String(), nullable=True),
        sa.Column("sides", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_ruling_entry_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], name=op.f("fk_ruling_match_id"), ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["stage_id"], ["stage.id"], name=op.f("fk_ruling_stage_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ruling")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("ruling", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_ruling_entry_id"), ["entry_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_ruling_match_id"), ["match_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_ruling_stage_id"), ["stage_id"], unique=False)

    op.create_table(
        "side",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], name=op.f("fk_side_match_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_side")),
        sa.UniqueConstraint("match_id", "position", name=op.f("uq_side_match_id_position")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("side", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_side_match_id"), ["match_id"], unique=False)

    op.create_table(
        "game_side",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("role", sa.Integer(), nullable=False),
        sa.Column("score", sa.String(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_game_side_game_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_game_side")),
        sa.UniqueConstraint("game_id", "position", name=op.f("uq_game_side_game_id_position")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("game_side", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_game_side_game_id"), ["game_id"], unique=False)

    op.create_table(
        "side_entry",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("side_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["entry.id"], name=op.f("fk_side_entry_entry_id")),
        sa.ForeignKeyConstraint(["side_id"], ["side.id"], name=op.f("fk_side_entry_side_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_side_entry")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("side_entry", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_side_entry_entry_id"), ["entry_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_side_entry_side_id"), ["side_id"], unique=False)

    op.create_table(
        "line_up",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game_side_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_side_id"], ["game_side.id"], name=op.f("fk_line_up_game_side_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_line_up_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_line_up")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("line_up", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_line_up_game_side_id"), ["game_side_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_line_up_player_id"), ["player_id"], unique=False)
