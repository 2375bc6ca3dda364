"""PostgreSQL URLs and `key=value` strings, as libpq reads them."""

import os
from urllib.parse import quote

import pytest

from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database
from mastermind.storage.connections.location import locate
from mastermind.storage.schema import migrate, require_ours
from tests.postgres import PASSWORD
from tests.servers import free_port

URLS = [
    "postgresql://{user}@127.0.0.1:{closed},127.0.0.1:{port}/{name}?target_session_attrs=read-write",
    "postgres://{user}@[::1]:{closed},localhost:{port}/{name}",
    "postgresql://{user}@{quoted_folder}:{port}/{name}",
    "postgresql://{user}@{quoted_folder}/{name}?port={port}",
    "postgresql://{user}@:{port}/{name}?host={folder}",
    "postgresql://{user}@/{name}?host={folder}/none,127.0.0.1&port={port},{port}",
    "postgresql://{user}@/{name}?host=127.0.0.1,127.0.0.1&port={closed},{port}",
    "postgresql+psycopg2://{user}@127.0.0.1:{port}/{name}",
    "postgresql://{user}@127.0.0.1:{port}/{name}?sslmode=require&sslmode=disable",
    "postgresql://?user=mastermind&host=127.0.0.1&port={port}&dbname={name}",
    "postgresql://mastermind:50%25%2F%40#,x@127.0.0.1:{port}/{name}",
    "postgresql://127.0.0.1:{port}/{name}?user=mastermind&password=a@b",
    "host=127.0.0.1 port={port} dbname={name} user=mastermind",
    " dbname = {name} port={port} host='{folder}' user=mastermind password='a b@c://'",
]


@pytest.fixture(scope="module")
def parts(postgres):
    url = postgres.new_database()
    with (database := Database(url)).explained():
        migrate(database)
    return {
        "user": f"mastermind:{PASSWORD}",
        "name": url.rpartition("/")[2],
        "port": postgres.port,
        "closed": free_port(),
        "folder": postgres.folder,
        "quoted_folder": quote(str(postgres.folder), safe=""),
    }


@pytest.mark.parametrize("url", URLS)
def test_a_url_reaches_its_database(parts, url):
    with (database := Database(url.format(**parts))).explained():
        require_ours(database)
    assert PASSWORD not in database.name
    assert f"{parts['port']}/{parts['name']}" in database.name


@pytest.mark.parametrize("password", ["a@{}", "{}/a", "1/{}", "1/?{}=a", "{}%", "{}%ff", "{} a"])
def test_a_password_that_is_not_escaped_is_never_shown(password):
    with pytest.raises(SetupError, match="%40") as error:
        Database(f"postgresql://user:{password.format(PASSWORD)}@127.0.0.1/games")
    assert PASSWORD not in str(error.value)


@pytest.mark.parametrize(
    "location",
    [
        "postgresql://127.0.0.1?user=u&password={0}@{0}&dbname=d",
        "postgresql://127.0.0.1:5432?password={0}@{0}",
        "postgresql://127.0.0.1?user=u@cloud&password={0}",
        "postgresql://127.0.0.1/d&password={0}",
        "postgresql://127.0.0.1/d;Password={0}",
        "postgresql://u%3A{0}@127.0.0.1/d",
        "jdbc:postgresql://127.0.0.1/d?password={0}",
        "postgres//u:{0}/{0}@127.0.0.1/d",
        "sqlite://u:a/{0}@127.0.0.1/d",
        '"postgresql://u:{0}@127.0.0.1/d"',
        "u:{0}/{0}@127.0.0.1/d",
        "host=127.0.0.1,password={0}",
        "host=127.0.0.1 user= password={0}",
        "host=127.0.0.1 password={0} {0}",
        "host=127.0.0.1 password='{0}",
        "Server=127.0.0.1;Pwd={0}",
        "User ID=u;Password={0}",
        "DATABASE_URL=postgresql://u:{0}@127.0.0.1/d",
    ],
)
def test_a_password_in_the_wrong_place_is_never_shown(location):
    with pytest.raises(SetupError, match="cannot be read") as error:
        locate(location.format(PASSWORD))
    assert PASSWORD not in str(error.value)


@pytest.mark.parametrize("path", ["./a=b.db", "/srv/year=2026/a.db", r"C:\Users\a@b\games.db"])
def test_an_unusual_path_is_still_a_file(path):
    assert locate(path).file


def test_a_service_file_gives_the_database_and_its_options(parts, tmp_path, monkeypatch):
    service = "[prod]\nhost=127.0.0.1\nport={port}\nuser=mastermind\ndbname={name}\n"
    (tmp_path / "services").write_text(service.format(**parts) + "connect_timeout=9\n")
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    monkeypatch.delenv("PGSERVICE", raising=False)
    with (database := Database("service=prod")).explained():
        require_ours(database)
    assert database.name.endswith("?service=prod")
    assert locate("service=prod").driver_options["connect_timeout"] == "9"
    assert "PGSERVICE" not in os.environ


def test_our_timeout_gives_way_to_the_variable_and_that_to_the_url(monkeypatch):
    def timeout(query=""):
        return locate(f"postgresql://127.0.0.1/games{query}").driver_options["connect_timeout"]

    monkeypatch.delenv("PGCONNECT_TIMEOUT", raising=False)
    assert timeout() == "2"
    monkeypatch.setenv("PGCONNECT_TIMEOUT", "30")
    assert (timeout(), timeout("?connect_timeout=5")) == ("30", "5")


@pytest.mark.parametrize(
    ("rest", "advice"),
    [
        ("/games?host=127.0.0.1,127.0.0.1&port={closed}", "check that the server runs"),
        ("/games?host=127.0.0.1&port={closed},{closed}", "could not match"),
        ("/games?host=127.0.0.1&port=http", "cannot be read"),
        ("127.0.0.1:99999/games", "Cannot use"),
        ("[::1/games", "cannot be read"),
        ("a..b/games", "Cannot use"),
        ("127.0.0.1:{closed}/games?colour=red", "libpq's options"),
        ("127.0.0.1:{port}/{name}?target_session_attrs=standby", "Cannot use"),
    ],
)
def test_a_url_that_cannot_work_gets_one_line(parts, rest, advice):
    def use():
        with (database := Database(url)).explained():
            require_ours(database)

    url = ("postgresql://{user}@" + rest).format(**parts)
    with pytest.raises(SetupError, match=advice) as error:
        use()
    assert PASSWORD not in str(error.value)
    assert "\n" not in str(error.value)
