"""Names, scores and joins that every game's wording needs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from phonegame.core.language import Language, message
from phonegame.core.view import Standing, View

MOST_SCORES, CROWDS_LEADERS = 50, 10

# By CLDR's ordinal category.
_ORDINALS = defaultdict(
    lambda: message("{number}th"),
    one=message("{number}st"),
    two=message("{number}nd"),
    few=message("{number}rd"),
)


def named(view: View, seats: Iterable[int | None], most: int = 6) -> str:
    rest = iter(seats)
    names = [view.standing(seat).name for seat in islice(rest, most)]
    return view.language.all_of(names + ["" for _ in rest], most)  # The rest are only counted.


def round_called(language: Language, number: int, title: str) -> str:
    """A title that numbers itself, as "Round 2: Music" does, is not numbered again."""
    word = re.escape(language.say("Round {number}", number="").strip())
    if re.match(rf"(?:round|{word}) ?\d", title, re.IGNORECASE):
        return title
    return language.say("Round {number}: {title}", number=number, title=title)


def any_of(view: View, seats: Iterable[int]) -> str:
    return view.language.one_of([view.standing(seat).name for seat in seats])


def is_you(view: View, seats: Sequence[int]) -> bool:
    """Whether these seats are the reader alone. A team is called by its name."""
    return tuple(seats) == (view.seat,) and not (view.me and view.me.team)


def about(view: View, seats: Sequence[int], you: str, one: str, many: str) -> str:
    """A sentence about seats: "Ann wins", "Ann and Bo win", or to Ann herself, "You win".

    `one` and `many` are a plural message with {names}. `you` is marked with `message`.
    """
    if is_you(view, seats):
        return view.language.say(you)
    return view.language.plural(one, many, len(seats), names=named(view, seats))


def owner(view: View) -> str:
    person = view.person(view.owner)
    if person is None:
        return view.language.say("the host") if view.party else view.language.say("the owner")
    return person.name


def signed(points: float | None) -> str:
    """A change of score as a page shows it, with a true minus sign. Empty for no change."""
    return f"{points:+}".replace("-", "−") if points else ""


def standing(view: View) -> str:
    """The scores as a sentence, unless the finale is about to give them."""
    return "" if view.stage == "over" else f"{scores(view)}."


def scores(view: View) -> str:
    """Everyone's; or in a crowd, the leaders' and then the reader's own."""
    if len(view.ranking) <= MOST_SCORES:
        return _listing(view.ranking)
    top, own = view.ranking[:CROWDS_LEADERS], view.me.standing if view.me else None
    if own and own not in top:
        return f"{_listing(top)} ... {_listing([own])}"
    return _listing(top)


def leaders(view: View, most: int) -> str:
    return _listing(view.ranking[:most])


def _listing(standings: Sequence[Standing]) -> str:
    return ", ".join(f"{standing.name} {standing.score}" for standing in standings)


def own_place(view: View) -> str:
    """The reader's score and place, or their team's."""
    if view.me is None or (own := view.me.standing) is None:
        return ""
    language = view.language
    place = language.say(_ORDINALS[_ordinal_form(language, own.place)], number=own.place)
    if own.tied:
        place = language.say("joint {place}", place=place)
    values = {"place": place, "total": len(view.ranking), "team": own.name}
    if view.me.team:
        return language.plural(
            "{team}: {count} point, {place} of {total}.",
            "{team}: {count} points, {place} of {total}.",
            own.score,
            **values,
        )
    return language.plural(
        "You have {count} point, {place} of {total}.",
        "You have {count} points, {place} of {total}.",
        own.score,
        **values,
    )


@lru_cache(maxsize=1024)
def _ordinal_form(language: Language, number: int) -> str:
    return language.locale.ordinal_form(number)


def team_name(view: View, team: int) -> str:
    """Empty for team 0, which is no team."""
    if not team:
        return ""
    return view.team_names.get(team) or view.language.say("Team {team}", team=team)


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def words(*parts: str) -> str:
    return " ".join(filter(None, parts))
