"""The body of every error response."""

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema


class FieldError(BaseModel):
    field: str = Field(description="A path such as `guesses.0.guess`, or the name of a header.")
    detail: str


class Problem(BaseModel):
    """An error, as in RFC 9457."""

    type: str
    title: str
    status: int
    detail: str = Field(description="One sentence that a front end can show as it is.")
    code: str = Field(description="Stable, for programs. Expect new ones.")
    errors: list[FieldError] | SkipJsonSchema[None] = Field(
        default=None, description="With every 422."
    )
    turn: int | SkipJsonSchema[None] = Field(
        default=None,
        description="With `contradictory_feedback`: the first turn after which nothing fits. "
        "With `inconsistent_guess`: the first turn whose reply the guess contradicts.",
    )
    suspects: list[int] | None = Field(
        default=None,
        description="With `contradictory_feedback`: each turn whose reply, if it alone were wrong, "
        "would explain the conflict. Null where the board is too large to tell.",
    )
