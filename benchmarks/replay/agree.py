"""Checks that pokerkit plays exported hands to their recorded stacks: agree.py FILE.phhs

A hand may differ only by one of the rulings listed in docs/reference/phh.md.
"""

import re
import sys
import warnings
from collections import Counter
from pathlib import Path

from pokerkit import ChipsPushing, HandHistory, State


def last_state(history: HandHistory) -> State | None:
    try:
        *_, state = history
    except (ValueError, AssertionError):
        return None
    return state


def has_short_blind(history: HandHistory) -> bool:
    blinds = history.blinds_or_straddles or []
    owed = [ante + abs(blind) for ante, blind in zip(history.antes, blinds, strict=False)]
    if len(owed) == 2:
        owed.reverse()
    largest = max(map(abs, blinds))
    by_position = blinds[::-1] if len(owed) == 2 else blinds
    return any(
        abs(blind) == largest and stack < due
        for blind, stack, due in zip(by_position, history.starting_stacks, owed, strict=False)
    )


def only_odd_chips(state: State, recorded: list[int]) -> bool:
    pushes = [step for step in state.operations if isinstance(step, ChipsPushing)]
    is_split = any(sum(map(bool, push.amounts)) > 1 for push in pushes)
    near = all(abs(a - b) < len(recorded) for a, b in zip(state.stacks, recorded, strict=False))
    return is_split and near and sum(state.stacks) == sum(recorded)


def is_unusual_fixed_round(history: HandHistory) -> bool:
    """Whether a round has five bets and raises, or one that is not a whole number of bets."""
    rounds = " | ".join(history.actions).split("d db")
    for street, actions in enumerate(rounds):
        size = history.small_bet if street < 2 else history.big_bet
        totals = [int(total) for total in re.findall(r"cbr (\d+)", actions)]
        if size and (len(totals) > 4 or any(total % size for total in totals)):
            return True
    return False


def compare(history: HandHistory) -> str:
    recorded = list(history.finishing_stacks or [])
    state = last_state(history)
    if state and state.stacks == recorded:
        return "same stacks"
    board = "".join(a.removeprefix("d db ") for a in history.actions if a.startswith("d db "))
    if len(board) > 10:
        return "run more than once"
    if has_short_blind(history):
        return "short big blind"
    if state and only_odd_chips(state, recorded):
        return "odd chips"
    if not state and is_unusual_fixed_round(history):
        return "fixed limit: the cap, or a short all-in"
    if not state and "_pokar_dead_blind" in history.user_defined_fields:
        return "dead blind"
    if state and "O" in history.variant and not any(" sm " in action for action in history.actions):
        return "Omaha winner who does not show"
    print(history.dumps(), "\npokerkit:", state.stacks if state else "refuses it", "\n")
    return "UNEXPLAINED"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    text = Path(sys.argv[1]).read_text(encoding="utf-8")
    counts = Counter(map(compare, HandHistory.loads_all(text)))
    for outcome, count in counts.most_common():
        print(f"{count:6} {outcome}")
    sys.exit("UNEXPLAINED" in counts or not counts)


if __name__ == "__main__":
    main()
