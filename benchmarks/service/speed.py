"""The rate of the plain calls, beside the stack's limits."""

from dataclasses import replace

from benchmarks.service.load import Load, compare, middle, ratio, verdict
from benchmarks.service.plot import plot
from benchmarks.service.stage import FIVE_TURNS, GAMES, Ours, Stage
from tests.postgres import Postgres, find_binaries
from tests.servers import ROOT


def plain_calls(playing: Ours, other: Ours) -> dict[str, Load]:
    ids = playing.fill(GAMES)
    return {
        "guess": playing.guesses(ids),
        "guess with a key": playing.guesses(ids, keyed=True),
        "create a game": other.new_games(),
        "read a game": other.reads([f"/games/{id}" for id in other.fill(GAMES, FIVE_TURNS)]),
    }


def api_key(stage: Stage) -> None:
    key = "a-key-for-the-benchmark"
    guarded = replace(Ours(stage, MASTERMIND_API_KEYS=key).new_games(), header=f"X-API-Key: {key}")
    plain, keyed = compare(
        {"create a game": Ours(stage).new_games(), "with a key": guarded}
    ).values()
    verdict("with an API key, of the rate without", ratio("rate", keyed, plain), least=0.95)


def speed(stage: Stage) -> None:
    tutorial, ours = stage.tutorial(GAMES), plain_calls(Ours(stage), Ours(stage))
    loads = {
        "bare app": stage.storing_nothing("bare"),
        "floor": stage.storing_nothing("floor"),
        "baseline": tutorial,
        **ours,
    }
    if find_binaries():
        remote = Ours(stage, stage.enter_context(Postgres(durable=True)).new_database())
        loads["guess on PostgreSQL"] = remote.guesses(remote.fill(GAMES))
    results = compare(loads)
    shares = {name: ratio("rate", rounds, results["floor"]) for name, rounds in results.items()}
    print("  of the floor:", ", ".join(f"{name} {share:.0%}" for name, share in shares.items()))
    plot(shares, ROOT / "build/speed.svg")
    guess = results["guess"]
    print(f"  a guess, of the bare app: {ratio('rate', guess, results['bare app']):.0%}")
    verdict("share of the floor", shares["guess"], least=1.1)
    verdict("creating a game, of the floor", shares["create a game"], least=0.95)
    verdict("times the baseline", ratio("rate", guess, results["baseline"]), least=10)
    verdict("p99 over median", middle(guess).p99_ms / middle(guess).median_ms, most=3)

    lone = compare(
        {
            "lone client, baseline": replace(tutorial, connections=1),
            "lone client, guess": replace(ours["guess"], connections=1),
        }
    )
    theirs, mine = lone.values()
    verdict("a lone guess over the baseline's", ratio("median_ms", mine, theirs), most=1)
