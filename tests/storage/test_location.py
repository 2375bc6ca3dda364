"""PostgreSQL URLs as libpq reads them."""

from urllib.parse import quote

import pytest

from mastermind.setup_error import SetupError
from mastermind.storage.connections.database import Database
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
