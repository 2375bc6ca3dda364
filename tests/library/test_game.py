import copy
import inspect
import multiprocessing
import pickle
from operator import methodcaller

import numpy as np
import pytest

from mastermind import Game, Position, Refusal
from mastermind.domain.rules import Options


def started(*guesses, **settings):
    game = Game(6, 4, **{"pattern": "FACE"} | settings)
    for guess in guesses:
        game.guess(guess)
    return game


def test_a_game_from_start_to_finish():
    game = started(max_guesses=3)
    first = game.guess("a a b b")
    assert (first.turn, first.guess, first.correct_letters) == (1, "AABB", 1)
    assert (first.status, first.guesses_left, first.pattern) == ("in_progress", 2, None)
    assert (game.is_over, game.pattern) == (False, None)
    last = game.guess(list("FACE"))
    assert (last.message, last.status, last.pattern) == ("correct", "solved", "FACE")
    assert (game.is_over, game.pattern, game.guesses_left) == (True, "FACE", 1)
    assert game.guesses == ((1, "AABB", 1, 1), (2, "FACE", 4, 4))


def test_resigning_shows_the_pattern_and_can_be_repeated():
    game = started("AABB")
    assert game.resign().pattern == "FACE"
    assert game.resign().status == "resigned"


def test_a_refusal_is_a_value_error_with_a_code_and_costs_no_turn():
    game = started("AABB", hard_mode=True)
    with pytest.raises(ValueError, match="turn 1") as raised:
        game.guess("CCCC")
    assert (raised.value.code, raised.value.turn) == ("inconsistent_guess", 1)
    assert game == started("AABB", hard_mode=True)


def test_the_position_follows_the_game_and_earlier_ones_stay_as_they_were():
    game = started("AABB")
    earlier = game.position
    game.guess("CCDD"), game.guess("EEFF")
    assert earlier == Position(6, 4).after("AABB", 1, 1)
    assert game.position == earlier.after("CCDD", 1, 0).after("EEFF", 2, 0)


@pytest.mark.parametrize("show", [repr, str, lambda game: repr(vars(game))])
def test_printing_never_shows_the_pattern(show):
    assert "FACE" not in show(started("AABB"))
    assert "FACE" not in show(started("AABB").resign())


def test_printing_shows_the_settings_and_the_turns():
    game = started("ABCD", allow_repeats=False, max_guesses=5)
    settings = "letters='ABCDEF', pattern_length=4, allow_repeats=False, max_guesses=5"
    assert repr(game) == f"<Game {settings}, turns=1, status='in_progress'>"
    assert str(game).splitlines() == [
        f"Game({settings})",
        "  1. ABCD  correct letters: 2, letters in correct place: 1",
        "in progress",
    ]


def test_games_compare_by_settings_pattern_turns_and_status():
    assert started("AABB") == started("aabb")
    others = [
        started("AABC"),
        started("AABB", pattern="FADE"),
        started("AABB", max_guesses=9),
        started("AABB").resign(),
        started("AABB").position,
    ]
    assert all(other != started("AABB") for other in others)
    with pytest.raises(TypeError, match="unhashable"):
        hash(started())


def through_pickle(value, protocol=None):
    return pickle.loads(pickle.dumps(value, protocol))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, through_pickle, lambda game: through_pickle(game, 0)]
)
def test_a_copy_plays_on_by_itself(clone):
    game = started("AABB")
    position = game.position
    other = clone(game)
    assert other == game
    assert other.guess("FACE").status == "solved"
    assert len(other.position.guesses) == 2
    assert (game, game.position) == (started("AABB"), position)


def test_results_and_refusals_come_back_from_another_process():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        result = pool.apply(methodcaller("guess", "AABB"), [Game(6, 4, seed=7)])
        assert result == Game(6, 4, seed=7).guess("AABB")
        with pytest.raises(Refusal, match="has 3 letters") as raised:
            pool.apply(methodcaller("guess", "ABC"), [started()])
    assert (raised.value.code, raised.value.field) == ("wrong_length", "guess")


def test_numpy_s_numbers_and_arrays_are_read():
    game = Game(letters="012345", pattern_length=np.int64(4), seed=np.uint32(7))
    assert game == Game(letters="012345", pattern_length=4, seed=7)
    assert game.guess(np.array([0, 1, 2, 3])).guess == "0123"


@pytest.mark.parametrize("name", ["status", "pattern", "guesses", "max_guesses", "position"])
def test_the_state_is_read_only(name):
    with pytest.raises(AttributeError):
        setattr(started(), name, None)


@pytest.mark.parametrize("public", [Game, Position])
def test_each_argument_is_documented(public):
    members = {name: member for name, member in inspect.getmembers(public) if name[0] != "_"}
    for name, member in {"the class": public, **members}.items():
        assert member.__doc__, name
        arguments = inspect.signature(member).parameters if callable(member) else ()
        options = Options.__annotations__ if "options" in arguments else ()
        for argument in {*arguments, *options} - {"self", "options"}:
            assert f" {argument}: " in member.__doc__, (name, argument)
