"""Running the statements that the busiest calls depend on, at little more than the driver's cost.

On SQLite, SQLAlchemy takes ten times as long to run a small statement as the database does. So it
only compiles these statements, once, and they go to the driver from here.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Delete,
    Insert,
    Select,
    Table,
    Update,
    bindparam,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from mastermind.storage.connections.driver import run_many, run_one

Fields = Mapping[Any, Any]  # a row, by the names of its columns

SQLITE = sqlite.dialect(paramstyle="named")


class Among(FunctionElement[Any]):
    """For a `Query`: `column IN (list)`, whose SQL is the same for a list of any length."""

    inherit_cache = True

    def __init__(self, column: ColumnElement[Any], list_parameter: str) -> None:
        super().__init__(column, bindparam(list_parameter))


@compiles(Among)
def among_as_sql(among: Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in among.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({values}))"
    return f"{column} = ANY({values})"


class ListAsTable(FunctionElement[Any]):
    """For a `Query`: a list of texts, as a table with the one column `value`."""

    name = "listed"
    inherit_cache = True


@compiles(ListAsTable)
def list_as_sql(table: ListAsTable, compiler: SQLCompiler, **options: Any) -> str:
    (values,) = (compiler.process(clause, **options) for clause in table.clauses)
    if compiler.dialect.name == "sqlite":
        return f"json_each({values})"
    return f"json_array_elements_text(to_json(CAST({values} AS text[])))"


def stored_values(column: ColumnElement[str], list_parameter: str, *where: Any) -> Select[Any]:
    """Select, as `value`, the listed texts that occur in `column` of a row that meets `where`.

    Each text is looked up separately. With `Among`, PostgreSQL may wrongly expect few rows to meet
    `where`, and then reads all of them.
    """
    listed = ListAsTable(bindparam(list_parameter)).table_valued("value")
    found = select(column).where(column == listed.c.value, *where).limit(1).scalar_subquery()
    return select(listed.c.value).where(found.is_not(None))


class CompiledQuery(NamedTuple):
    sql: str
    constants: dict[str, Any]
    columns: list[str]
    converters: Sequence[tuple[str, Callable[[Any], Any]]]  # for the types that SQLite lacks


class Query:
    """A SELECT whose parameters are text, numbers, dates, or lists for `Among`."""

    def __init__(self, statement: Select[Any]) -> None:
        self._statement = statement

    @cached_property
    def _for_sqlite(self) -> CompiledQuery:
        compiled = self._statement.compile(dialect=SQLITE)
        columns = self._statement.selected_columns
        converters = [
            (name, converter)
            for name, column in columns.items()
            if (converter := column.type.dialect_impl(SQLITE).result_processor(SQLITE, None))
        ]
        constants = {name: value for name, value in compiled.params.items() if value is not None}
        return CompiledQuery(str(compiled), constants, columns.keys(), converters)

    def all(self, connection: Connection, **parameters: object) -> Sequence[Fields]:
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, parameters).mappings().all()
        sql, constants, columns, converters = self._for_sqlite
        for name, value in parameters.items():
            if isinstance(value, list):
                parameters[name] = json.dumps(value)
            elif isinstance(value, date):
                parameters[name] = value.isoformat()
        found = run_one(connection, sql, constants | parameters)
        rows = [dict(zip(columns, values, strict=True)) for values in found]
        for name, convert in converters:
            for row in rows:
                row[name] = convert(row[name])
        return rows

    def first(self, connection: Connection, **parameters: object) -> Fields | None:
        rows = self.all(connection, **parameters)
        return rows[0] if rows else None


class Write:
    """An INSERT, UPDATE or DELETE that runs once for each row.

    Rows are not converted. So the rows of one run must have the same keys, and only values that
    both drivers take: text, numbers, booleans and None.
    """

    def __init__(self, statement: Insert | Update | Delete, for_sqlite: Insert | None = None):
        self._statement = statement
        self._for_sqlite = statement if for_sqlite is None else for_sqlite
        self._sql: dict[tuple[str, ...], str] = {}  # by kind of database, and the rows' keys

    def run(self, connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        if not rows:
            return
        kind = connection.dialect.name
        shape = (kind, *rows[0])
        if shape not in self._sql:
            dialect = SQLITE if kind == "sqlite" else connection.dialect
            statement = self._for_sqlite if kind == "sqlite" else self._statement
            self._sql[shape] = str(statement.compile(dialect=dialect, column_keys=[*rows[0]]))
        if kind == "sqlite":
            run_many(connection, self._sql[shape], rows)
        else:
            connection.exec_driver_sql(self._sql[shape], rows)


def adding_to(table: Table, *counters: str) -> Write:
    """Return a write that inserts a row or, if its primary key exists, adds to these columns."""

    def on_conflict_add(insert: postgresql.Insert | sqlite.Insert) -> Insert:
        sums = {name: table.c[name] + insert.excluded[name] for name in counters}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=sums)

    return Write(on_conflict_add(postgresql.insert(table)), on_conflict_add(sqlite.insert(table)))
