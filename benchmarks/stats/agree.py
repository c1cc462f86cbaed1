"""Checks `pokar stats` against a count from the files' own text: agree.py POKAR FOLDER

It shares no code with PokAR and ranks no cards: what each player won is read from
`finishing_stacks`, which PokAR ignores. Every hand must be finished, with its players named.
"""

import json
import subprocess
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Fields = dict[str, Any]


def hands(folder: Path) -> Iterator[Fields]:
    for path in sorted(folder.glob("*.phh*")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        yield from document.values() if path.suffix == ".phhs" else [document]


class Table:
    """Follows one hand's chips, and notes what each position does."""

    def __init__(self, hand: Fields) -> None:
        self.seats = range(len(hand["players"]))
        order = -1 if len(self.seats) == 2 else 1
        antes = hand["antes"][::order]
        self.bets: list[float] = hand["blinds_or_straddles"][::order]
        self.behind = [hand["starting_stacks"][p] - antes[p] - self.bets[p] for p in self.seats]
        self.live = set(self.seats)
        self.preflop = True
        self.raises = 0
        self.counts: list[Counter[str]] = [Counter(hands=1) for _ in self.seats]

    def end_round(self) -> None:
        called, top = sorted(self.bets)[-2:]
        self.behind[self.bets.index(top)] += top - called
        self.bets = [0 for _ in self.seats]

    def deal_board(self) -> None:
        self.end_round()
        for player in self.live:
            self.counts[player]["flops"] = 1
        self.preflop = False

    def can_raise(self, player: int) -> bool:
        deep = {p for p in self.live if self.behind[p] + self.bets[p] > max(self.bets)}
        return player in deep and len(deep) > 1

    def act(self, player: int, verb: str, total: float) -> None:
        counts = self.counts[player]
        owed = min(max(self.bets) - self.bets[player], self.behind[player])
        paid = {"f": 0, "cc": owed, "cbr": total - self.bets[player]}[verb]
        raised = verb == "cbr"
        if self.preflop:
            counts["decisions"] = 1
            counts["entered"] |= paid > 0
            counts["raised"] |= raised
            if self.raises == 1 and self.can_raise(player):
                counts["three_bet_chances"] = 1
                counts["three_bets"] |= raised
            self.raises += raised
        elif paid > 0:
            counts["bets" if raised else "calls"] += 1
        self.bets[player] += paid
        self.behind[player] -= paid
        if verb == "f":
            self.live.remove(player)


def count(hand: Fields) -> list[Counter[str]]:
    table = Table(hand)
    for action in hand["actions"]:
        match action.split("#")[0].split():
            case ["d", "db", _]:
                table.deal_board()
            case [player, "f" | "cc" as verb]:
                table.act(int(player[1:]) - 1, verb, 0)
            case [player, "cbr", total]:
                table.act(int(player[1:]) - 1, "cbr", float(total))
    table.end_round()
    for player in table.live if len(table.live) > 1 else ():
        won = hand["finishing_stacks"][player] > table.behind[player]
        table.counts[player].update(showdowns=1, showdowns_won=int(won))
    return table.counts


def figures(counts: Counter[str], net_bb: float) -> dict[str, float | None]:
    def ratio(part: str, whole: str) -> float | None:
        return counts[part] / counts[whole] if counts[whole] else None

    tallies = "hands decisions three_bet_chances bets calls flops showdowns showdowns_won"
    return {name: counts[name] for name in tallies.split()} | {
        "vpip": ratio("entered", "decisions"),
        "pfr": ratio("raised", "decisions"),
        "three_bet": ratio("three_bets", "three_bet_chances"),
        "aggression": ratio("bets", "calls"),
        "bb_per_100": 100 * net_bb / counts["hands"],
    }


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    pokar, folder = sys.argv[1:]
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    net_bb: defaultdict[str, float] = defaultdict(float)
    # Some records halve an odd chip, which PokAR gives to one winner.
    halves_bb: defaultdict[str, float] = defaultdict(float)
    for hand in hands(Path(folder)):
        stacks = zip(hand["starting_stacks"], hand["finishing_stacks"], strict=True)
        for name, counts, (start, end) in zip(hand["players"], count(hand), stacks, strict=True):
            totals[name].update(counts)
            net_bb[name] += (end - start) / hand["min_bet"]
            halves_bb[name] += end % 1 / hand["min_bet"]

    output = subprocess.check_output([pokar, "stats", "--json", folder], text=True)
    theirs = {row["name"]: row for row in map(json.loads, output.splitlines())}
    if not totals or theirs.keys() != totals.keys():
        sys.exit(f"the players differ: {sorted(theirs)} against {sorted(totals)}")
    compared = wrong = 0
    for name, counts in totals.items():
        for field, expected in figures(counts, net_bb[name]).items():
            found = theirs[name][field]
            slack = 100 * halves_bb[name] / counts["hands"] if field == "bb_per_100" else 0
            compared += 1
            if found != expected and (
                found is None or expected is None or abs(found - expected) > slack + 1e-9
            ):
                wrong += 1
                print(f"{name}: {field} is {found}, and should be {expected}")
    print(f"{compared - wrong} of {compared} figures agree, for {len(totals)} players")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
