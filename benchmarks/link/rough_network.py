"""Plays a game to its end on a bad network: rough_network.py POKAR

Three real processes run in network namespaces of their own, which nothing else can reach. They
lose a fifth of their packets, are cut off for 30 seconds, and change addresses. It needs Linux,
root, iproute2 and nftables, and gives up after ten minutes.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

PREFIX = f"pokar{os.getpid()}"
SWITCH = f"{PREFIX}-switch"
DEADLINE = time.monotonic() + 600
STACK = 300


def ip(namespace: str, command: str) -> None:
    subprocess.run(["ip", "-n", namespace, *command.split()], check=True)


def add_namespace(name: str, cleanup: ExitStack) -> None:
    subprocess.run(["ip", "netns", "add", name], check=True)
    cleanup.callback(subprocess.run, ["ip", "netns", "delete", name], check=False)
    ip(name, "link set lo up")


def wait_for(what: str, holds: Callable[[], object]) -> float:
    started = time.monotonic()
    while not holds():
        if time.monotonic() > min(DEADLINE, started + 60):
            sys.exit(f"gave up waiting for {what}")
        time.sleep(0.005)
    return time.monotonic() - started


class Phone:
    def __init__(self, index: int, cleanup: ExitStack) -> None:
        self.name = f"P{index}"
        self.namespace = f"{PREFIX}-{index}"
        self.last: dict[str, Any] = {"state": {"seq": 0, "link": None}}
        self.cleanup = cleanup
        add_namespace(self.namespace, cleanup)
        ip(SWITCH, f"link add port{index} type veth peer name wlan0 netns {self.namespace}")
        ip(SWITCH, f"link set port{index} master bridge0 up")
        ip(self.namespace, "link set wlan0 up")
        self.move_to(10 + index)

    def move_to(self, number: int) -> None:
        ip(self.namespace, "address flush dev wlan0")
        ip(self.namespace, f"address add 10.77.0.{number}/24 dev wlan0")

    def lose(self, percent: int) -> None:
        rule = "drop" if percent == 100 else f"numgen random mod 100 < {percent} drop"
        chain = f"type filter hook input priority 0; meta l4proto udp {rule};"
        rules = f"flush ruleset\ntable ip loss {{ chain input {{ {chain} }}; }}\n"
        command = ["ip", "netns", "exec", self.namespace, "nft", "-f", "-"]
        subprocess.run(command, input=rules, text=True, check=True)

    def start(self, *args: str) -> None:
        data = self.cleanup.enter_context(tempfile.TemporaryDirectory())
        command = ["ip", "netns", "exec", self.namespace, sys.argv[1], *args]
        command += ["--name", self.name, "--data", data, "--json"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.cleanup.callback(self.process.kill)
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        for line in self.process.stdout or []:
            row = json.loads(line)
            self.last[row["type"]] = row

    def send(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def __getitem__(self, field: str) -> Any:
        return self.last["state"][field]


class Game:
    def __init__(self, phones: list[Phone]) -> None:
        self.phones = phones
        self.random = random.Random(1)
        self.moves = 0

    def settle(self, seq: int) -> float:
        """Waits until every phone shows step `seq`, and checks that they agree."""

        def are_in_step() -> bool:
            return all(p["seq"] >= seq and p["link"] == "up" for p in self.phones)

        waited = wait_for(f"step {seq}", are_in_step)
        if any((p["seq"], p["seats"]) != (seq, self.phones[0]["seats"]) for p in self.phones):
            sys.exit(f"the phones disagree, or a move was applied twice, at step {seq}")
        held = sum(seat["stack"] + seat["bet"] for seat in self.phones[0]["seats"])
        if held + self.phones[0]["pot"] != STACK * len(self.phones):
            sys.exit(f"the chips do not add up at step {seq}")
        return waited

    def send_move(self, most: int) -> int | None:
        """Sends a legal move, with no raise above `most`. Gives the step that it will be."""
        moves = [(phone, line) for phone in self.phones for line in phone["legal"]]
        moves = [m for m in moves if not m[1].startswith("raise") or int(m[1].split()[1]) <= most]
        if not moves:
            return None
        phone, line = self.random.choice(moves)
        seq: int = phone["seq"] + 1
        phone.send(line)
        self.moves += 1
        return seq

    def play(self, count: int, most: int = 6) -> None:
        for _ in range(count):
            if (seq := self.send_move(most)) is None:
                return
            self.settle(seq)

    def lose(self, percent: int) -> None:
        for phone in self.phones:
            phone.lose(percent)

    def cut(self, seconds: int, loss_after: int) -> float:
        self.lose(100)
        wait_for("the cut to show", lambda: all(p["link"] != "up" for p in self.phones[1:]))
        seq = self.send_move(6) or 0
        time.sleep(seconds)
        self.lose(loss_after)
        return self.settle(seq)

    def readdress(self, phone: Phone, number: int) -> float:
        phone.move_to(number)
        return self.settle(self.send_move(6) or 0)


def main(cleanup: ExitStack) -> None:
    add_namespace(SWITCH, cleanup)
    ip(SWITCH, "link add bridge0 up type bridge")
    phones = [Phone(index, cleanup) for index in range(3)]
    host, game = phones[0], Game(phones)
    game.lose(20)
    host.start("host", "--stack", str(STACK))
    wait_for("the invite", lambda: "invite" in host.last)
    phones[1].start("join", host.last["invite"]["invite"])
    phones[2].start("join", host.last["invite"]["code"])
    print(f"joined through 20% loss in {game.settle(3):.1f} s")
    game.play(60)
    print(f"in step {game.cut(30, 20):.1f} s after a 30 s cut, through 20% loss")
    game.play(20)
    print(f"in step {game.cut(5, 0):.1f} s after a 5 s cut, with no loss")
    print(f"in step {game.readdress(phones[1], 21):.1f} s after a guest's address changed")
    game.play(5)
    print(f"in step {game.readdress(host, 20):.1f} s after the host's address changed")
    game.lose(20)
    game.play(2000, most=3 * STACK)
    if not host["waiting"].endswith("has all the chips"):
        sys.exit("the game did not end")
    print(f"{host['waiting']}, after {host['hand']} hands and {game.moves} moves")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with ExitStack() as stack:
        main(stack)
