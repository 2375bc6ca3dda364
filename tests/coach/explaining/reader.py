"""A reader who takes a step's text apart, and checks each claim in it by brute force.

It fails on any words that it does not know, so no claim goes unchecked.
"""

import re

NUMBERS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]


def several(item):
    return rf"(?:{item})(?:(?:, | and | or )(?:{item}))*"


LETTER = r"\b[A-Z0-9]\b(?!'s)"
NUMBER = rf"(?:nothing|{'|'.join(NUMBERS)}|\d\d+)\b"
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|\d+th)\b"
WHERE = rf"(?:in the middle|middle|last|{ORDINAL})"
PLACES = rf"the (?:{several(WHERE)} places?|middle)"
COPY = rf"(?:{NUMBER} (?:more )?[A-Z0-9]'s|an? {ORDINAL} {LETTER}|{LETTER})"
PARTS = {
    "L": LETTER,
    "LS": several(LETTER),
    "G": r"\b[A-Z0-9]+\b",
    "GS": several(r"[A-Z0-9]+\b"),
    "N": NUMBER,
    "NS": several(NUMBER),
    "TIMES": rf"once|twice|{NUMBER} times",
    "WHERES": several(WHERE),
    "PLACES": PLACES,
    "COPIES": several(COPY),
    "NAMES": several(rf"{LETTER} in {PLACES}|{COPY}"),
    "WHAT": "right|in place|elsewhere",
}
# Words that claim nothing, or that only spell out what the claims beside them mean.
GLUE = re.compile(
    r"[,.;:]? |\.$|(?i:and|but|then|as|so|we know that|that|would|leaves?|leaving|with|in all"
    r"|which(?: is too (?:many|few))?|tried one by one"
    r")\b"
)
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
    return 0 if word == "nothing" else NUMBERS.index(word) if word in NUMBERS else int(word)


def times(words):
    return {"once": 1, "twice": 2}.get(words) or number(words.split()[0])


def letters(text):
    return re.findall(r"\b[A-Z0-9]\b", text)


def score(reply, what):
    return {"right": reply[0], "in place": reply[1], "elsewhere": reply[0] - reply[1]}[what]


class Reader:
    def __init__(self, table, before, step):
        self.table, self.before = table, before
        self.after = table.allowed((step.places, step.counts))
        self.guesses = {table.guesses[turn] for turn in step.turns}
        self.world = before  # narrowed by what is supposed, and then by what is concluded
        self.quoted = []  # each number of a reply that the text has given: a guess, and of what
        self.supposed = self.in_use = self.left = None
        self.section, self.tally, self.surely_elsewhere = "cause", 0, 0

    def check(self, text):
        assert len(re.findall(r"\. [A-Z0-9]", text)) <= 1, "one or two sentences"
        assert set(re.findall(r"\b[A-Z0-9]+\b", text)) >= self.guesses
        if won := re.fullmatch(r"(\w+) has everything in place, so it is the pattern\.", text):
            assert self.after == {won[1]} == self.guesses
            return
        cause, rest = re.split(r", so (?!if )|\. So ", text)
        conclusion, *more = re.split(r", which leaves |\. That leaves |(?=: the pattern is)", rest)
        conclusion, _, others = conclusion.partition(", and the same goes for ")
        self.read(cause)
        follows, self.world, self.section = self.given_replies(self.before), self.before, "result"
        self.read(conclusion)
        if self.supposed is None:
            assert follows <= self.world, "the parts of the replies that it gives are enough"
        else:
            assert self.world == self.before - self.supposed, "it concludes the opposite"
        for other in letters(others):
            self.read(other + conclusion[1:])
        assert (
            self.world == self.after
            or self.table.allowed(self.table.notes(self.world)) == self.after
        )
        self.section = "rest"
        self.read(" ".join(more))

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
                if match[0] in ("leave", "leaving") or text.startswith("But then", at):
                    self.in_use = None
            at = match.end()

    def holds(self, test, patterns=None):
        assert all(map(test, self.world if patterns is None else patterns)), self.words

    def fact(self, test, mood="is"):
        """Check a fact in the way that its place in the text calls for."""
        if self.section == "rest":
            self.holds(test, self.after)
            return
        if self.section == "cause" and mood == "is":
            self.holds(test, self.before)
            return
        if self.section == "cause" and mood == "would":
            self.holds(test, self.given_replies(self.world, self.in_use))
        self.world = set(filter(test, self.world))
        if mood == "were":
            self.supposed = self.world

    def given_replies(self, patterns, only=...):
        table = self.table
        for guess, what in self.quoted:
            if only in (..., guess):
                actual = score(table.replies[guess], what)
                patterns = {
                    p for p in patterns if score(table.replies_to[guess][p], what) == actual
                }
        return patterns

    def mood(self):
        found = re.search(r"\b(were|appeared)\b|\b(would|could)\b", self.words)
        return "is" if not found else "were" if found[1] else "would"

    def positions(self, text):
        names = {"middle": 1, "last": self.table.length - 1} | {
            w: n for n, w in enumerate(ORDINALS)
        }
        found = re.findall(rf"middle|last|{ORDINAL}", text)
        assert "middle" not in found or self.table.length == 3
        return [names[word] if word in names else int(word[:-2]) - 1 for word in found]

    def marks(self, text, beyond=()):
        """Return (letter, position) for a place, and (letter, None, n) for its nth copy."""
        found = []
        for name in re.findall(rf"{LETTER} in {PLACES}|{COPY}", text):
            [letter], first = letters(name), name.split()[0]
            if " in " in name:
                found += [(letter, position) for position in self.positions(name)]
            elif first in ("a", "an"):
                found.append((letter, None, self.positions(name)[0] + 1))
            else:
                start = max(each.count(letter) for each in beyond) if "more" in name else 0
                count = number(first) if "'s" in name else 1
                found += [(letter, None, start + n + 1) for n in range(count)]
        return found

    @staticmethod
    def has(pattern, mark):
        return pattern.count(mark[0]) >= mark[2] if mark[1] is None else pattern[mark[1]] == mark[0]

    def asked(self, guess, what):
        if what == "in place":
            return {(letter, position) for position, letter in enumerate(guess)}
        return {(letter, None, guess[: n + 1].count(letter)) for n, letter in enumerate(guess)}

    def hits(self, pattern, guess, what):
        return {mark for mark in self.asked(guess, what) if self.has(pattern, mark)}

    def of_guess(self, text, guess, what):
        if what == "in place" and " in " not in text:
            return {(letter, guess.index(letter)) for letter in letters(text)}
        return set(self.marks(text))

    def missed(self, pattern):
        """Return the pattern's copies or places that no guess that was quoted has."""
        what = self.quoted[-1][1]
        return self.asked(pattern, what).difference(*(self.asked(g, what) for g, _ in self.quoted))

    def shared(self):
        asked = [self.asked(*each) for each in self.quoted]
        return {mark for mark in set().union(*asked) if sum(mark in each for each in asked) > 1}

    # Replies

    @claim("{G} (?:also )?has {N}(?: {WHAT})?")
    @claim("{G}'s {N} {WHAT}")
    def reply(self, guess, count, what):
        what = what or self.quoted[-1][1]
        assert guess in self.guesses
        assert score(self.table.replies[guess], what) == number(count), self.words
        if (guess, what) not in self.quoted or "'s" not in self.words:
            self.quoted.append((guess, what))
        self.in_use = guess

    @claim("{G} has {N} in place and {N} elsewhere")
    def whole_reply(self, guess, in_place, elsewhere):
        self.reply(guess, elsewhere, "elsewhere"), self.reply(guess, in_place, "in place")

    @claim("{G} has {N} right but (?:both |all )?misplaced")
    def misplaced(self, guess, count):
        self.reply(guess, "none", "in place"), self.reply(guess, count, "right")

    @claim(r"{G} has exactly the pattern's \w+, in some order")
    def every_letter(self, guess):
        self.reply(guess, str(self.table.length), "right")

    @claim(r"\((?:among |either )?{NAMES}\)")
    def candidates(self, names):
        named = self.of_guess(names, *self.quoted[-1])
        self.holds(lambda p: self.hits(p, *self.quoted[-1]) <= named, self.before)

    # Facts

    @claim("{LS} (?:is|are|were|would be) (in|out)\\b")
    def in_or_out(self, which, state):
        self.fact(lambda p: all((x in p) == (state == "in") for x in letters(which)), self.mood())

    @claim("{LS} (?:is|are|were|would)( not)?(?: also)?(?: be)? {WHERES}")
    def placed(self, which, negated, wheres):
        places = [(x, n) for x in letters(which) for n in self.positions(wheres)]
        self.fact(lambda p: all((p[n] == x) != bool(negated) for x, n in places), self.mood())

    @claim("{LS} (?:is|are|would be) (in|" + PARTS["WHERES"] + ") (?:but|and) not {WHERES}")
    def in_but_not(self, which, state, wheres):
        self.in_or_out(which, state) if state == "in" else self.placed(which, None, state)
        self.placed(which, " not", wheres)

    @claim("(?:any )?{LS} (?:must|can only|could only) be {WHERES}")
    def only_at(self, which, wheres):
        named, there = letters(which), self.positions(wheres)
        self.fact(lambda p: all(n in there for n, x in enumerate(p) if x in named), self.mood())
        if not self.words.startswith("any"):
            self.holds(lambda p: set(named) <= set(p))

    @claim("only {LS} (?:can|could) be {WHERES}")
    @claim("nothing() (?:can|could) be {WHERES}")
    def only_these(self, which, wheres):
        self.fact(
            lambda p: all(p[n] in letters(which) for n in self.positions(wheres)), self.mood()
        )

    @claim(
        "{LS} (?:would )?(?:each )?appear(?:s|ed)? (at least|at most|only|exactly) {TIMES}"
        "(?: and at most {TIMES})?"
    )
    def appears(self, which, limit, count, most):
        low = 0 if limit == "at most" else times(count)
        high = times(most) if most else 99 if limit == "at least" else times(count)
        self.fact(lambda p: all(low <= p.count(x) <= high for x in letters(which)), self.mood())

    @claim(r"no \w+ (?:appears|would appear) more than {TIMES}")
    def none_more_than(self, count):
        self.fact(lambda p: max(map(p.count, p)) <= times(count), self.mood())

    @claim(r"(?:[Ii]f|\(as)\b|\)")
    def brackets(self):
        pass

    @claim(r"\(including {NAMES}\)")
    def including(self, names):
        self.fact(lambda p: all(self.has(p, mark) for mark in self.marks(names, self.guesses)))

    # Reasons within one reply

    @claim("{LS} (?:is|are|would be) elsewhere")
    def elsewhere(self, which):
        guess = self.quoted[-1][0]

        def surplus(p, x):
            return min(p.count(x), guess.count(x)) - sum(
                a == b == x for a, b in zip(p, guess, strict=True)
            )

        self.holds(lambda p: all(surplus(p, x) > 0 for x in letters(which)))
        counts = (sum(surplus(p, x) for x in letters(which)) for p in self.world)
        self.surely_elsewhere = min(counts, default=0)

    @claim(r"nothing (?:in it|else in \w+) is misplaced")
    def no_more_misplaced(self):
        assert score(self.table.replies[self.quoted[-1][0]], "elsewhere") <= self.surely_elsewhere

    @claim("only {N} more can be right")
    def more_right(self, count):
        guess = self.quoted[-1][0]
        sure = set.intersection(*(self.hits(p, guess, "right") for p in self.before))
        assert self.table.replies[guess][0] - len(sure) <= number(count), self.words

    @claim(r"only {N} of (?:the rest|its \w+) (?:is|are) wrong, and [A-Z0-9]+ has {COPIES}")
    def few_wrong(self, count, copies):
        guess = self.quoted[-1][0]
        possible = set.union(*(self.hits(p, guess, "right") for p in self.before))
        assert len(possible) - self.table.replies[guess][0] <= number(count), self.words
        assert set(self.marks(copies)) <= self.asked(guess, "right")

    @claim("only {PLACES} can hold {LS}")
    def seats(self, places, which):
        there, guess = self.positions(places), self.quoted[-1][0]
        self.holds(lambda p: all(n in there and x in which for n, x in enumerate(p) if x in guess))
        self.left = places

    @claim(r"its right \w+ (?:must fill th\w+ places?|would fill {PLACES})")
    def fill(self, places):
        there, guess = self.positions(places or self.left), self.quoted[-1][0]
        self.holds(
            lambda p: all(p[n] in guess for n in there), self.given_replies(self.world, guess)
        )

    @claim(
        "where {G} has no {L}, (?:only {PLACES}|no place) can hold one, "
        "and that puts at least {N} [A-Z0-9](?:'s)? in place"
    )
    def unavoidable(self, guess, letter, places, count):
        there = self.positions(places or "")
        self.holds(lambda p: all(n in there for n, x in enumerate(p) if letter == x != guess[n]))
        self.holds(lambda p: sum(letter == x == guess[n] for n, x in enumerate(p)) >= number(count))

    # Adding replies up, and comparing them

    @claim(r"the pattern has {N} \w+")
    def length(self, count):
        assert number(count) == self.table.length
        self.tally = sum(score(self.table.replies[g], what) for g, what in self.quoted[-1:])

    @claim(r"they (?:share no \w+|agree in no place)()")
    @claim("they share only {NAMES}")
    @claim("both have {COPIES}")
    def sharing(self, names):
        assert self.shared() == set(self.marks(names)), self.words

    @claim(r"with [^.]*? ruled out they share nothing()")
    @claim("of what they share only {NAMES} can be right")
    def sharing_little(self, names):
        others = self.shared() - set(self.marks(names, self.guesses))
        self.holds(lambda p: not any(self.has(p, mark) for mark in others))

    @claim(r"(?:[Ee]ven c|[Cc])ounting {NAMES} only once")
    def counting(self, names):
        assert {mark[:2] for mark in self.marks(names, [""])} <= {m[:2] for m in self.shared()}

    @claim(r"that accounts for (all |at most )?{N}(?: of the {N})? \w+ of the pattern")
    def accounts_for(self, limit, count, length):
        assert number(length or count) == self.table.length
        sign, self.tally = -1 if limit == "at most " else 1, number(count)
        self.holds(
            lambda p: sign * (len(p) - len(self.missed(p)) - self.tally) >= 0,
            self.given_replies(self.before),
        )

    @claim(r"the pattern's other (?:{N}|\w+) (?:is|are|can only be) {NAMES}")
    def the_others(self, count, names):
        named = set(self.marks(names, self.guesses))
        assert number(count or "one") == self.table.length - self.tally == len(named)
        self.holds(lambda p: self.missed(p) == named, self.given_replies(self.before))

    @claim(
        r"the pattern's other (?:{N}|\w+) can only come from "
        "(?:copies of {L})?(?:(?: and )?at most {NAMES})?"
    )
    def the_others_come_from(self, count, plenty, names):
        named = set(self.marks(names or "", self.guesses))
        assert number(count or "one") == self.table.length - self.tally
        self.holds(lambda p: all(mark in named or mark[0] == plenty for mark in self.missed(p)))

    @claim("(?:[Tt]he pattern also has {NAMES}, which|[Tt]hat) leaves room for only {N} more")
    def room(self, names, count):
        named = set(self.marks(names or "", self.guesses))
        self.holds(lambda p: named <= self.missed(p))
        self.holds(
            lambda p: len(self.missed(p) - named) <= number(count), self.given_replies(self.before)
        )

    @claim("they differ only in {PLACES}")
    def differ(self, places):
        first, second = self.guesses
        assert self.positions(places) == [n for n, x in enumerate(first) if x != second[n]]

    @claim(
        "(?:[Tt]rading {COPIES} for {COPIES}|[Cc]hanging {G} into {G}) "
        "(could not )?(?:gains? {N}|keeps? the same number) {WHAT}"
    )
    def trading(self, dropped, added, old, new, could_not, gain, what):
        gain = number(gain or "none")
        if not old:
            letters_dropped = sorted(mark[0] for mark in self.marks(dropped, [""]))
            for old, new in sorted(self.guesses), sorted(self.guesses, reverse=True):
                only_old = self.asked(old, what) - self.asked(new, what)
                if sorted(mark[0] for mark in only_old) == letters_dropped:
                    break
            assert set(self.marks(dropped, [new])) == only_old
            assert set(self.marks(added, [old])) == self.asked(new, what) - self.asked(old, what)
        assert score(self.table.replies[new], what) - score(self.table.replies[old], what) == gain
        if could_not:
            self.holds(
                lambda p: len(self.hits(p, new, what)) - len(self.hits(p, old, what)) != gain
            )

    # What is left

    def leaves(self, test):
        self.in_use = None
        self.fact(test, "would")

    @claim("(?:only|no choice but) {L} for {PLACES}")
    def only_letter(self, letter, places):
        self.leaves(lambda p: all(p[n] == letter for n in self.positions(places)))

    @claim("only {PLACES} for {L}")
    def only_places(self, places, letter):
        self.leaves(lambda p: [n for n, x in enumerate(p) if x == letter] == self.positions(places))

    @claim("only {PLACES} for {LS}, which fill them")
    def taken(self, places, which):
        there = self.positions(places)
        self.leaves(lambda p: [n for n, x in enumerate(p) if x in letters(which)] == there)

    @claim("no (?:place|room) for {COPIES}")
    def no_place(self, copies):
        self.leaves(lambda p: not any(self.has(p, mark) for mark in self.marks(copies)))

    @claim("no {LS} to spare for {PLACES}")
    @claim("no way to put {LS} in {PLACES}")
    def not_there(self, which, places):
        self.leaves(lambda p: all(p[n] not in letters(which) for n in self.positions(places)))

    @claim("just {COPIES} to fill the pattern")
    @claim("no way to fill the pattern without {COPIES}")
    def needed(self, copies):
        self.leaves(lambda p: all(self.has(p, mark) for mark in self.marks(copies, [""])))

    @claim("the pattern is {G}")
    def solved(self, pattern):
        assert self.after == {pattern}

    # How a supposition ends

    @claim("{LS} out\\b")
    def with_out(self, which):
        self.holds(lambda p: not set(p) & set(letters(which)))

    @claim("{L} at most {TIMES}")
    def with_at_most(self, letter, count):
        self.holds(lambda p: p.count(letter) <= times(count))

    @claim("{L} in ([A-Z0-9])'s place(?=.*?([A-Z0-9]+) would have)")
    def with_rival(self, rival, letter, guess):
        self.holds(lambda p: p[guess.index(letter)] == rival != letter)

    @claim("{L} in {PLACES}")
    def with_placed(self, letter, places):
        self.holds(lambda p: all(p[n] == letter for n in self.positions(places)))

    @claim("{L} not {WHERES}")
    def with_not(self, letter, wheres):
        self.holds(lambda p: all(p[n] != letter for n in self.positions(wheres)))

    @claim(r"{G} would have (at most )?{N} {WHAT}(?: \({NAMES}\))? instead of {N}")
    def would_have(self, guess, at_most, count, what, names, actual):
        self.reply(guess, actual, what)
        too_few = number(count) < number(actual)
        assert number(count) != number(actual)
        assert too_few == bool(at_most or count == "nothing")
        if what == "elsewhere":
            self.holds(lambda p: all(self.has(p, mark) for mark in self.marks(names)))
            self.holds(lambda p: score(self.table.replies_to[guess][p], what) >= number(count))
            return
        named = self.of_guess(names or "", guess, what) if "more" not in (names or "") else None
        assert len(named) == number(count)
        compare = set.issubset if too_few else set.issuperset
        self.holds(lambda p: compare(self.hits(p, guess, what), named))

    @claim("there would be (?:only {PLACES}|no place) for {G}'s {N} right")
    def too_few_seats(self, places, guess, count):
        self.reply(guess, count, "right")
        there = self.positions(places or "")
        assert len(there) < number(count)
        self.holds(lambda p: all(n in there for n, x in enumerate(p) if x in guess))

    @claim(
        "("
        + several(rf"[A-Z0-9]+'s {NUMBER} (?:right|in place)")
        + ")(?:, plus {NAMES} from outside \\w+,)? "
        r"would make at (least|most) {N} \w+(?: \(counting {NAMES} once\))?"
    )
    def would_make(self, scores, others, limit, count, twice):
        self.quoted = []
        self.read(scores)
        named = set(self.marks(others or "", [guess for guess, _ in self.quoted]))
        total = sum(score(self.table.replies[guess], what) for guess, what in self.quoted)
        assert total + len(named) - len(self.marks(twice or "", [""])) == number(count)
        if limit == "least":
            assert number(count) > self.table.length
            self.holds(lambda p: named <= self.missed(p))
        else:
            assert number(count) < self.table.length
            self.holds(lambda p: self.missed(p) <= named)
        assert not self.given_replies(self.world)

    @claim("there would be nothing for {PLACES}")
    @claim("there would be no place for {L}, which would have to be in")
    @claim("there would be too few places for {COPIES}")
    def jam(self, _):
        assert not self.world

    @claim("(?:only {GS}|{N} patterns) would fit (?:the replies to {GS} and )?what we know")
    def would_fit(self, patterns, count, guesses):
        for guess in re.findall(r"[A-Z0-9]+", guesses or ""):
            replies, actual = self.table.replies_to[guess], self.table.replies[guess]
            self.world = {pattern for pattern in self.world if replies[pattern] == actual}
        if count:
            assert len(self.world) == number(count)
        else:
            self.could_only_be(patterns)

    @claim("the pattern could only be {GS}")
    def could_only_be(self, patterns):
        assert self.world == set(re.findall(r"[A-Z0-9]+", patterns)), self.words

    @claim("(?:every way to fill the places |[Ee]ach )?would give {G} the wrong reply")
    def different_reply(self, guess):
        self.holds(lambda p: self.table.replies_to[guess][p] != self.table.replies[guess])

    @claim(
        "(?:every way to fill the places |[Ee]ach )?would give {G} "
        "(?:at (least|most) )?{NS} {WHAT} instead of {N}"
    )
    def would_give(self, guess, limit, counts, what, actual):
        self.reply(guess, actual, what)
        counts = [*map(number, re.findall(NUMBER, counts))]
        counts = {"least": range(counts[0], 99), "most": range(counts[0] + 1)}.get(limit, counts)
        assert number(actual) not in counts
        self.holds(lambda p: score(self.table.replies_to[guess][p], what) in counts)
