"""A reader who follows an explanation's text with a pencil, and checks each claim in it.

What a sentence cites must be in the reader's notes already. What it concludes must follow, by brute
force, from those notes and the replies that it quotes. The reader fails on any words that it does
not know, so no claim goes unchecked.
"""

import re
from collections import Counter
from copy import copy

NUMBERS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


def several(item):
    return rf"(?:{item})(?:(?:, | and | or | to )(?:{item}))*"


LETTER = r"\b[A-Z0-9]\b(?!'s)"
NUMBER = rf"(?i:nothing|{'|'.join(NUMBERS)}|\d\d+)\b"
ORDINAL = rf"(?:last|{'|'.join(ORDINALS)}|\d+th)\b"
COPY = rf"{NUMBER} [A-Z0-9]'s|an? {several(ORDINAL)} copy of {LETTER}|{LETTER}"
PARTS = {
    "L": LETTER,
    "LS": several(LETTER),
    "G": r"\b[A-Z0-9]+\b",
    "N": NUMBER,
    "TIMES": rf"once|twice|{NUMBER} times",
    "WHERES": several(ORDINAL),
    "COPIES": several(COPY),
    "PLACED": several(rf"{LETTER} \({ORDINAL}\)"),
    "WHAT": "right|in place|elsewhere",
}
GLUE = re.compile(r"[,;]? |[,;]$|(?:[Bb]ut|and|then|which|Now)\b")
CLAIMS = []


def claim(template):
    """Register a method for a phrase. It gets the text of each {PART} and each (group)."""
    pattern = re.sub(r"\{(\w+)\}", lambda part: f"({PARTS[part[1]]})", template)
    if template[0].isalpha():
        pattern = f"[{template[0]}{template[0].upper()}]{pattern[1:]}"

    def register(method):
        CLAIMS.append((re.compile(pattern), method))
        return method

    return register


def number(word):
    word = {"nothing": "none", "no": "none", "once": "one", "twice": "two"}.get(word, word.lower())
    word = word.removesuffix(" times")
    return NUMBERS.index(word) if word in NUMBERS else int(word)


def letters(text):
    return re.findall(r"\b[A-Z0-9]\b", text)


def score(reply, what):
    return {"right": reply[0], "in place": reply[1], "elsewhere": reply[0] - reply[1]}[what]


def copies_in(word):
    return {("copy", letter, word[: n + 1].count(letter)) for n, letter in enumerate(word)}


def places_in(word):
    return {("place", letter, n) for n, letter in enumerate(word)}


def holds(mark, pattern):
    kind, letter, n = mark
    return pattern[n] == letter if kind == "place" else pattern.count(letter) >= n


class Pencil:
    """Marks that are noted as true or as false, and the patterns that those allow."""

    def __init__(self, table):
        self.table, self.allowed = table, table.patterns
        self.copies = {("copy", x, n + 1) for x in table.letters for n in range(table.length)}
        self.places = {("place", x, n) for x in table.letters for n in range(table.length)}
        marks = self.copies | self.places
        self.true = {m for m in marks if all(holds(m, p) for p in table.patterns)}
        self.false = {m for m in marks if not any(holds(m, p) for p in table.patterns)}
        self.has_repeats = ("copy", table.letters[0], 2) not in self.false

    def knows(self, mark, is_true):
        return mark in (self.true if is_true else self.false)

    def noting(self, mark, is_true):
        """Return a new pencil with the fact, and with what goes without saying after it."""
        (kind, letter, n), new = mark, copy(self)
        true, false = ({mark}, set()) if is_true else (set(), {mark})
        own_places = {m for m in self.places if m[1] == letter}
        if kind == "place" and is_true:
            true.add(("copy", letter, 1))
            rivals = {m for m in self.places if m[2] == n}
            false = (rivals if self.has_repeats else rivals | own_places) - {mark}
        elif kind == "copy" and is_true:
            true = {m for m in self.copies if m[1] == letter and m[2] <= n}
        elif kind == "copy":
            false = {m for m in self.copies if m[1] == letter and m[2] >= n}
            false |= own_places if n == 1 else set()
        new.true, new.false = self.true | true, self.false | false
        new.allowed = {pattern for pattern in self.allowed if holds(mark, pattern) == is_true}
        return new

    def result(self):
        """Return the pattern's places if they are all known, and otherwise all the notes."""
        placed = self.true & self.places
        return placed if len(placed) == self.table.length else (self.true, self.false)

    def open_places(self, letter):
        return {m for m in self.places - self.false if m[1] == letter}

    def letters_by_position(self):
        return tuple(
            "".join(x for x in self.table.letters if ("place", x, n) not in self.false)
            for n in range(self.table.length)
        )


class Reader:
    def __init__(self, table):
        self.table, self.pencil = table, Pencil(table)
        self.supposed = []  # each fact that is supposed, with the pencil from before it
        self.quoted = []  # for the next conclusion: each guess, and which of its numbers
        self.mode, self.is_refuted = "cites", False

    def follow(self, step):
        self.guesses, self.used = {self.table.guesses[turn] for turn in step.turns}, set()
        self.supposed, self.quoted, self.mode, self.is_refuted = [], [], "cites", False
        assert step.text.endswith(".")
        for sentence in step.text[:-1].split(". "):
            self.sentence(sentence)
        assert not self.supposed
        assert self.used == self.guesses

    def sentence(self, text):
        if supposing := re.fullmatch("Suppose (?:also that )?(.*)", text):
            assert ("also" in text) == bool(self.supposed)
            [fact] = self.stated(supposing[1])
            self.supposed.append((fact, self.pencil))
            self.pencil, self.quoted = self.pencil.noting(*fact), []
        elif self.is_refuted:
            condition, conclusion = re.fullmatch("So (?:if (.*), then )?(.*)", text).groups("")
            (mark, is_true), self.pencil = self.supposed.pop()
            assert self.stated(condition) == [fact for fact, _ in self.supposed]
            assert self.stated(conclusion) == [(mark, not is_true)]
            self.pencil, self.is_refuted = self.pencil.noting(mark, not is_true), False
            self.quoted, self.mode = [], "cites"
        else:
            parts = re.split("(?:^So|^Also,|^Either way,|^In each case,|, so(?! it is)) ", text)
            if parts[0] and self.mode == "concludes":
                self.quoted, self.mode = [], "cites"
            self.counted = ()
            self.read(parts[0])
            if parts[1:]:
                self.mode = "concludes"
                self.read(parts[1])
            if text.startswith("But "):
                assert not self.fitting(), text
                self.is_refuted = True

    def stated(self, text):
        self.mode, self.facts = "states", []
        self.read(text)
        self.mode = "cites"
        return self.facts

    def read(self, text):
        at = 0
        while at < len(text):
            found = [(m, method) for regex, method in CLAIMS if (m := regex.match(text, at))]
            if found:
                match, method = max(found, key=lambda each: each[0].end())
                self.words = match[0]
                method(self, *match.groups())
            else:
                match = GLUE.match(text, at)
                assert match, f"unknown words: {text[at:]}"
            at = match.end()

    def fitting(self):
        patterns, table = self.pencil.allowed, self.table
        for guess, what in self.quoted:
            actual = score(table.replies[guess], what)
            patterns = {p for p in patterns if score(table.replies_to[guess][p], what) == actual}
        return patterns

    def fact(self, marks, is_true):
        for mark in sorted(marks):
            if self.mode == "states":
                self.facts.append((mark, is_true))
            elif self.mode == "cites":
                assert self.pencil.knows(mark, is_true), self.words
            else:
                assert all(holds(mark, p) == is_true for p in self.fitting()), self.words
                self.pencil = self.pencil.noting(mark, is_true)

    def conclude(self, marks):
        self.mode = "concludes"
        self.fact(marks, True)

    def positions(self, text):
        names = {"last": self.table.length - 1} | {word: n for n, word in enumerate(ORDINALS)}
        return [names.get(w) if w in names else int(w[:-2]) - 1 for w in re.findall(ORDINAL, text)]

    def at(self, which, wheres):
        return {("place", x, n) for x in letters(which) for n in self.positions(wheres)}

    def placed(self, text):
        return set().union(*(self.at(*each) for each in re.findall(r"(\w) \((\w+)\)", text)))

    def named(self, text):
        found = set()
        for name in re.findall(COPY, text or ""):
            first, *_, last = self.positions(name) * 2 or [0, 0]
            last = number(name.split()[0]) - 1 if "'s" in name else last
            found |= {("copy", letters(name)[0], n + 1) for n in range(first, last + 1)}
        return found

    def asked(self):
        """Return the marks that the latest quoted number counts."""
        guess, what = self.quoted[-1]
        return places_in(guess) if what == "in place" else copies_in(guess)

    def actual(self):
        guess, what = self.quoted[-1]
        return score(self.table.replies[guess], what)

    def unguessed(self):
        return self.pencil.copies.difference(*(copies_in(guess) for guess, _ in self.quoted))

    def surely_elsewhere(self):
        true, left = (
            Counter(mark[1] for mark in marks)
            for marks in (
                copies_in(self.quoted[-1][0]) & self.pencil.true,
                places_in(self.quoted[-1][0]) - self.pencil.false,
            )
        )
        return copies_in("".join((true - left).elements()))

    # Facts

    @claim(r"{LS} (?:is|are) (in|out)\b(?: but not {WHERES})?")
    def in_or_out(self, which, state, wheres):
        self.fact({("copy", x, 1) for x in letters(which)}, state == "in")
        self.fact(self.at(which, wheres or ""), False)

    @claim("{LS} (?:is|are)( not)? {WHERES}(?: but not {WHERES})?")
    def stands(self, which, negated, wheres, others):
        self.fact(self.at(which, wheres), not negated)
        self.fact(self.at(which, others or ""), False)

    @claim("{LS} (?:each )?appears? (at least|at most|exactly) {TIMES}(?:, and is now {WHERES})?")
    def appears(self, which, limit, count, wheres):
        if limit != "at most":
            self.fact({("copy", x, number(count)) for x in letters(which)}, True)
        if limit != "at least":
            self.fact({("copy", x, number(count) + 1) for x in letters(which)}, False)
        self.fact(self.at(which, wheres or ""), True)

    @claim("any {L} must be {WHERES}")
    def only_at(self, letter, wheres):
        self.fact(self.pencil.open_places(letter) - self.at(letter, wheres), False)

    @claim("the pattern is {G}")
    def solved(self, pattern):
        assert places_in(pattern) <= self.pencil.true

    # Replies

    @claim("{G} has {N}(?: {WHAT})?")
    @claim("{G}'s {N} {WHAT}")
    def reply(self, guess, count, what):
        self.used.add(guess)
        self.quoted.append((guess, what or self.quoted[-1][1]))
        assert self.actual() == number(count), self.words

    @claim("{G} has {N} right but none in place")
    def misplaced(self, guess, count):
        self.reply(guess, "none", "in place"), self.reply(guess, count, "right")

    @claim("{G} has everything in place, (?:which settles the rest:|so) it is the pattern")
    def won(self, guess):
        self.reply(guess, str(len(guess)), "in place")
        self.conclude(places_in(guess))

    @claim("(namely|including) {COPIES}")
    def namely(self, which, names):
        named = self.named(names)
        assert (len(named) == self.actual()) == (which == "namely")
        assert named <= self.pencil.true & self.asked()

    @claim("namely {PLACED}")
    def namely_placed(self, places):
        assert len(self.placed(places)) == self.actual()
        assert self.placed(places) <= self.pencil.true & self.asked()

    @claim("accounts for {G}'s {N} elsewhere")
    def accounts_for(self, guess, count):
        self.reply(guess, count, "elsewhere")
        assert len(self.surely_elsewhere()) >= number(count)

    @claim(r"any [\w ,]+ that stood where \w+ has none would be elsewhere")
    def new_place(self):
        assert self.quoted[-1][1] == "elsewhere"

    @claim("{G} has only (" + several(rf"{NUMBER} [A-Z0-9](?:'s)?") + ")")
    def has_only(self, guess, copies):
        for count, letter in re.findall(rf"({NUMBER}) (\w)", copies):
            assert guess.count(letter) == number(count)

    @claim("can only be (?:{PLACED}|{COPIES})")
    def can_only_be(self, places, copies):
        named = self.placed(places) if places else self.named(copies)
        assert self.asked() - self.pencil.false <= named <= self.asked(), self.words
        assert len(named) == self.actual()
        self.conclude(named)

    @claim("is {PLACED}")
    def one_of(self, places):
        assert self.asked() - self.pencil.false <= self.placed(places) <= self.asked()

    @claim(r"only {N} of (?:the rest|its \w+) can be wrong, and \w+ has {COPIES}")
    def few_wrong(self, count, copies):
        assert len(self.asked() - self.pencil.false) - self.actual() <= number(count)
        assert self.named(copies) <= self.asked()

    @claim("{LS} can account for at most {N} of the {N}")
    def account_for(self, which, count, right):
        assert number(right) == self.actual()
        theirs = {mark for mark in self.asked() - self.pencil.false if mark[1] in letters(which)}
        assert len(theirs) <= number(count)

    @claim(
        r"{G} would have (?:at least |(at most ))?{N} {WHAT}"
        r"(?: \((?:{WHERES}|{COPIES})\))? instead of {N}"
    )
    def would_have(self, guess, at_most, count, what, wheres, copies, actual):
        self.reply(guess, actual, what)
        named = self.named(copies) | {("place", guess[n], n) for n in self.positions(wheres or "")}
        assert len(named) == number(count) != number(actual)
        assert (number(count) < number(actual)) == bool(at_most or count == "nothing")
        if what == "elsewhere":
            assert named <= self.surely_elsewhere()
        elif number(count) > number(actual):
            assert named <= self.pencil.true & self.asked()
        else:
            assert self.asked() - self.pencil.false <= named

    # Letters and places

    @claim("(?:[Tt]hat leaves only |then ){L} for the {WHERES} place")
    def only_letter(self, letter, wheres):
        assert set(self.pencil.letters_by_position()[self.positions(wheres)[0]]) <= {letter}
        self.conclude(self.at(letter, wheres))

    @claim("nothing is left for the {WHERES} place")
    def no_letter(self, wheres):
        assert not self.pencil.letters_by_position()[self.positions(wheres)[0]]

    @claim("(?:The )?{COPIES}(?: is in, and)? can now only be {WHERES}")
    def only_places(self, copies, wheres):
        [letter], named = letters(copies), self.named(copies)
        self.fact(named, True)
        assert self.pencil.open_places(letter) <= self.at(letter, wheres)
        assert len(named) == len(self.positions(wheres))
        self.conclude(self.at(letter, wheres))

    @claim("{L} (?:has no place left|can stand only in the {WHERES} places?)")
    def places_left(self, letter, wheres):
        assert self.pencil.open_places(letter) <= self.at(letter, wheres or ""), self.words

    @claim(
        "{L} (?:is in|appears at least {TIMES}), "
        "and now (?:has no place left|can stand only in the {WHERES} places?)"
    )
    def too_few_places(self, letter, least, wheres):
        self.fact({("copy", letter, number(least or "one"))}, True)
        self.places_left(letter, wheres)

    @claim("the only {COPIES} (?:is|are) {WHERES}")
    def all_placed(self, copies, wheres):
        self.fact(self.at(copies, wheres), True)
        self.fact({("copy", letters(copies)[0], len(self.named(copies)) + 1)}, False)

    # Comparing guesses, and adding up

    @claim("ignoring order, the only change is from {COPIES} to {COPIES}")
    def change(self, dropped, added):
        old, new = (copies_in(guess) for guess, _ in self.quoted)
        assert (self.named(dropped), self.named(added)) == (old - new, new - old)

    @claim("they differ only in the {WHERES} places?")
    def differ(self, wheres):
        (old, _), (new, _) = self.quoted
        assert self.positions(wheres) == [n for n, x in enumerate(old) if x != new[n]]

    @claim("they share (?:nothing|only {COPIES})")
    @claim("(?:[Tt]hey fit only|even) if {COPIES} counts? in both guesses")
    def share(self, copies):
        assert self.named(copies) == set.intersection(*(copies_in(g) for g, _ in self.quoted))

    def right_in_all(self):
        return sum(self.table.replies[guess][0] for guess, _ in self.quoted)

    @claim("that is {N} matches for {N} places?")
    def matches(self, count, places):
        assert (number(count), number(places)) == (self.right_in_all(), self.table.length)
        self.places_left_for_them = number(places)

    @claim("{COPIES}, in neither guess, takes? {N} places?, which leaves {N} for those {N} matches")
    def matches_and_others(self, copies, taken, places, count):
        self.others(copies)
        assert number(taken) == len(self.counted)
        assert number(places) == max(0, self.table.length - number(taken))
        assert number(count) == self.right_in_all()
        self.places_left_for_them = number(places)

    @claim("they need {N} places?")
    def they_need(self, count):
        assert self.total() == number(count) > self.places_left_for_them

    @claim(r"no room is left for (?:a|another) \w+ that is in neither guess")
    def no_room(self):
        assert self.total() == self.places_left_for_them

    @claim(r"the pattern has {N} \w+")
    def length(self, count):
        assert number(count) == self.table.length

    @claim("(?:plus |Besides )?{COPIES}")
    def others(self, copies):
        assert self.named(copies) <= self.pencil.true & self.unguessed(), self.words
        self.counted = self.named(copies)

    @claim(r"the other (?:{N} )?\w+ must come from outside {G}(?: and {G})?")
    def missed(self, count, *guesses):
        assert list(filter(None, guesses)) == [guess for guess, _ in self.quoted]
        assert self.right_in_all() + number(count or "one") == self.table.length

    @claim(r"(?:[Oo]utside [\w ]+, )?(?:[Nn]othing|[Oo]nly {COPIES}) (?:is|are) still possible")
    def only_others(self, copies):
        assert self.unguessed() - self.pencil.false <= self.named(copies), self.words
        self.counted = self.named(copies)

    def total(self):
        """Add up what the sentence has counted, with what two guesses share counted once."""
        shared = (
            set.intersection(*(copies_in(g) for g, _ in self.quoted)) if self.quoted[1:] else ()
        )
        return self.right_in_all() - len(shared) + len(self.counted)

    @claim("(?:fills? the pattern|there is room for only {N} more \\w+)")
    def room(self, count):
        assert self.total() + number(count or "none") == self.table.length, self.words

    @claim(r"would make {N} \w+ instead of {N}")
    def would_make(self, count, length):
        assert self.total() == number(count) != number(length) == self.table.length, self.words

    @claim("no short argument goes further")
    @claim("it takes both swaps to change the count by two")
    @claim(r"nothing else in \w+ can be elsewhere")
    def nothing_new(self):
        pass

    @claim(r"the coach tried every pattern that is left against (?:the replies|\w+(?: and \w+)?)")
    def tries_all(self):
        self.used |= self.guesses
        self.quoted = [(guess, what) for guess in self.guesses for what in ("right", "in place")]


def check_steps(table, steps):
    """Check the words and the notes of each step, and that none can be left out."""
    reader, readers = Reader(table), []
    for step in steps:
        readers.append(copy(reader))
        reader.follow(step)
        assert step.places == reader.pencil.letters_by_position(), step
        assert table.allowed((step.places, step.counts)) == reader.pencil.allowed, step
    assert table.fitting(table.guesses) <= reader.pencil.allowed
    for left_out, other in enumerate(readers):
        try:
            for step in steps[left_out + 1 :]:
                other.follow(step)
        except AssertionError:
            continue
        # A win, or a trial of all that is left, is used only for what the steps before left open.
        takes_the_rest = any(re.search("everything in place|tried every", s.text) for s in steps)
        assert takes_the_rest or other.pencil.result() != reader.pencil.result(), steps[left_out]
