import pytest

from mastermind.coach.search import memo, proofs


@pytest.fixture(params=["searching", "looking ahead"])
def searching(request, monkeypatch):
    """Also treat small boards as large ones are treated, so that brute force can check that."""
    if request.param == "searching":
        yield True
    else:
        monkeypatch.setattr(proofs, "MOST_PAIRS", 0)
        memo.forget()
        yield False
        memo.forget()
