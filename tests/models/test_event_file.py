"""Real files: what opens, what is refused, and that a refused file is left as it was."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tdapp import paths
from tdapp.director.core.presets import preset_named
from tdapp.director.opening.desks import create_event, open_desk
from tdapp.director.oversight.backups import contents, list_backups, restore
from tdapp.director.oversight.check import check
from tdapp.director.rounds import drawing
from tdapp.director.setup import event
from tdapp.engine.errors import CannotWrite, FileTrouble, Refusal
from tdapp.models import migrate, schema
from tdapp.models.backups import folder_of
from tdapp.models.connection import connect, engine_over
from tests.events import make_event, stored_rows
from tests.migrations import with_one_more


@pytest.fixture
def path(new_event):
    running = new_event(6)
    running.play()
    running.desk.close()
    return running.desk.path


def alter(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)


def overwrite(path, offset, data):
    content = bytearray(path.read_bytes())
    content[offset : offset + len(data)] = data
    path.write_bytes(content)


def other_database(path):
    path.unlink()
    alter(path, "CREATE TABLE recipes (name)")


SPOILT = {
    "text": (lambda path: path.write_text("Name,Rank\nBerg,1k\n" * 20), "not a tdapp event"),
    "empty": (lambda path: path.write_bytes(b""), "is empty"),
    "another database": (other_database, "not a tdapp event"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
    "cut in the header": (lambda path: path.write_bytes(path.read_bytes()[:40]), "is damaged"),
    "overwritten": (lambda path: overwrite(path, 8192, b"\xff" * 30_000), "is damaged"),
    "first bytes lost": (lambda path: overwrite(path, 0, bytes(16)), "is damaged"),
    "a table missing": (lambda path: alter(path, "DROP TABLE skip"), "is damaged"),
    "newer": (lambda path: alter(path, "UPDATE alembic_version SET version_num = '9999'"), "newer version"),
}


@pytest.mark.parametrize("write", [True, False])
@pytest.mark.parametrize("how", SPOILT)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(path, how, write):
    spoil, cause = SPOILT[how]
    spoil(path)
    content, beside = path.read_bytes(), set(path.parent.iterdir())
    with pytest.raises(FileTrouble, match=cause):
        open_desk(path, write=write)
    assert (path.read_bytes(), set(path.parent.iterdir())) == (content, beside)


def test_a_missing_file_is_not_created(tmp_path):
    with pytest.raises(FileTrouble, match="There is no event file"):
        open_desk(tmp_path / "none.tdapp")
    assert not list(tmp_path.iterdir())


def test_a_read_only_file_can_be_read_and_copied_but_not_changed(path, tmp_path):
    path.chmod(0o444)
    with pytest.raises(CannotWrite, match="read-only"):
        open_desk(path)
    with open_desk(path, write=False) as desk:
        desk.save_copy(tmp_path / "copy.tdapp")
    with open_desk(tmp_path / "copy.tdapp") as copy:
        event.add_round(copy, 1)
    assert stored_rows(path)["match"] == stored_rows(tmp_path / "copy.tdapp")["match"] != []


def test_one_writer_at_a_time_with_readers_beside_it(path):
    link = path.with_name("link.tdapp")
    link.symlink_to(path)
    with open_desk(path) as writer, open_desk(path, write=False) as reader:
        for name in (path, link):
            with pytest.raises(FileTrouble, match="open elsewhere"):
                open_desk(name)
        assert event.advice(reader, 1) is None
        event.change_settings(writer, 1, {"rounds": "9"})
        assert event.read_rules(reader, 1).settings.rounds == 9
    open_desk(path).close()


def test_a_writer_that_is_killed_in_mid_command_leaves_a_sound_unlocked_file(path):
    before = stored_rows(path)
    script = (
        "import sys, time, pathlib, sqlalchemy\n"
        "from tdapp.director.opening import desks\nfrom tdapp.director.rounds import drawing\n"
        "opened = desks.open_desk(pathlib.Path(sys.argv[1]))\n"
        "with opened.command('x') as work:\n"
        "    work.session.execute(sqlalchemy.text('PRAGMA cache_size = 1'))\n"
        "    drawing.draw_and_publish(opened, 1)\n"
        "    print('written', flush=True)\n"
        "    time.sleep(60)\n"
    )
    with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "written\n"
        with pytest.raises(FileTrouble, match="open elsewhere"):
            open_desk(path)
        child.kill()
    with open_desk(path) as desk:
        assert check(desk) == []
    assert stored_rows(path) == before


@pytest.mark.parametrize("name", ["50% off?.tdapp", "a #1 & 李.tdapp"])
def test_any_file_name_works(tmp_path, name):
    make_event(tmp_path / name).desk.close()
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_creating_refuses_an_existing_file_and_never_leaves_half_of_one(path, tmp_path):
    content, beside = path.read_bytes(), set(tmp_path.iterdir())
    with pytest.raises(FileTrouble, match="already exists"):
        create_event(path, preset_named("go-swiss"))
    with pytest.raises(Refusal, match="Rounds"):
        create_event(tmp_path / "new.tdapp", preset_named("go-swiss"), settings={"rounds": "x"})
    assert (path.read_bytes(), set(tmp_path.iterdir())) == (content, beside)


def test_a_fault_in_a_command_rolls_back_and_leaves_the_event_usable(new_event):
    running = new_event(4)
    before = stored_rows(running.desk.path)
    with pytest.raises(ZeroDivisionError), running.desk.command("Divide"):
        drawing.draw_and_publish(*running.at)
        assert running.snapshot.published == 1
        raise ZeroDivisionError
    assert (stored_rows(running.desk.path), running.snapshot.published) == (before, 0)
    assert drawing.draw_and_publish(*running.at) == 1


def test_the_migrations_make_exactly_the_models(path):
    assert migrate.known_revisions()[0] == schema.HEAD
    with closing(connect(path)) as raw, engine_over(raw).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.METADATA) == []
        # alembic compares neither CHECK constraints, AUTOINCREMENT nor the names of foreign keys.
        with closing(sqlite3.connect(":memory:")) as modelled:
            schema.METADATA.create_all(engine_over(modelled))
            assert definitions(raw) == definitions(modelled)


def definitions(file):
    """The clauses of each table and index, in any order."""
    rows = file.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND tbl_name != 'alembic_version'")
    return {name: {line.strip("), \t") for line in sql.replace('"', "").splitlines()} - {""} for name, sql in rows}


@pytest.fixture
def next_version(path, tmp_path_factory, monkeypatch):
    """Makes tdapp one migration newer than the file."""

    def add(body):
        monkeypatch.setattr(paths, "MIGRATIONS", with_one_more(tmp_path_factory.mktemp("100%"), body))
        monkeypatch.setattr(schema, "HEAD", "next")

    return add


def test_an_older_file_is_backed_up_and_upgraded_whole(path, next_version):
    before, content = stored_rows(path), path.read_bytes()
    with open_desk(path, write=False) as reader:
        labels = reader.undo_and_redo_labels()
    next_version("pass")
    with open_desk(path, write=False) as reader:
        assert (check(reader), path.read_bytes()) == ([], content)
    with open_desk(path) as desk:
        assert desk.undo_and_redo_labels() == labels
        [backup] = folder_of(desk.path).glob("*before upgrade*")
    assert stored_rows(backup) == before
    assert stored_rows(path) == {**before, "entry": [(*row, None) for row in before["entry"]]}


@pytest.mark.parametrize(
    ("change", "shirts"),
    [
        ("add_column('player', sa.Column('shirt', sa.String(), server_default='M'))", {("M",)}),
        ("drop_column('player', 'school')", set()),
    ],
)
def test_the_undo_history_gets_a_new_column_and_ends_where_one_is_dropped(path, next_version, change, shirts):
    next_version(f"op.{change}")
    with closing(connect(path)) as file:
        migrate.upgrade(file)
        query = "SELECT json_extract(new, '$.shirt') FROM journal_row WHERE table_name = 'player'"
        assert set(file.execute(query)) == shirts


def test_an_upgrade_waits_for_its_backup(path, next_version):
    content = path.read_bytes()
    shutil.rmtree(folder := path.with_name("event backups"))
    folder.write_text("in the way")
    next_version("pass")
    with pytest.raises(CannotWrite, match="needs a backup before it is upgraded"):
        open_desk(path)
    assert path.read_bytes() == content


def test_a_backup_of_an_older_format_is_upgraded_as_it_is_restored(path, next_version):
    [backup] = list_backups(path)
    next_version("pass")
    with restore(path, backup.path) as desk:
        assert (check(desk), contents(path).rounds, contents(path).results) == ([], 1, 0)


def test_an_upgrade_that_fails_changes_nothing(path, next_version):
    content = path.read_bytes()
    next_version("raise KeyError")
    with pytest.raises(KeyError):
        open_desk(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE side_entry SET entry_id = 1", "is in round 1 twice"),
        ('UPDATE "match" SET table_number = 2', "two games at table 2"),
        ("UPDATE round SET number = 2", "without a gap"),
        ("UPDATE round SET published = 0", "is a draft, but has results"),
        ("DELETE FROM player WHERE id = 1", "refers to a missing player"),
    ],
)
def test_check_finds_what_should_never_be(path, statement, problem):
    alter(path, statement)
    with open_desk(path, write=False) as desk:
        assert problem in " ".join(check(desk))
