#!/usr/bin/env python3
"""compare.py [ROUNDS]: time Plinth on the keep beside Godot 4, Godot 3 and Blender, and print the tables.

It drives the peers' harness in ../shared/peers. The editors take turns, round
after round, so that a slow minute does not fall on one of them; each cell is the median.
With BEFORE naming an earlier Plinth, it also times both on the toy level.
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT.parent / "shared" / "peers"
SMALL, USUAL, LARGE = 360, 10_000, 100_000  # the peers cannot be trusted with the last

Run = namedtuple("Run", "title editor pieces level binary", defaults=[USUAL, "keep", ROOT / "bin/plinth"])

# Title, the harness's key, its unit in the title's, and how many times better than the best peer is wanted.
CELLS = [
    ("Open, ms", "open_s", 1000, 10),
    ("Street frame, ms", "frame_ms_street", 1, 10),
    ("Overview frame, ms", "frame_ms_overview", 1, 10),
    ("Pick, ms", "pick_ms", 1, 10),
    ("Select all, ms", "select_all_ms", 1, 10),
    ("Move all, ms", "move_all_ms", 1, 10),
    ("Undo, ms", "undo_ms", 1, 10),
    ("Save, ms", "save_s", 1000, 5),
    ("Memory, MB", "rss_mb", 1, 4),
]


def measure(run):
    """The harness's own run, but without its rounding, which leaves a save of 35 ms one digit."""
    program = ("import harness, sys; harness.round = lambda value, _: value; "
               f"sys.argv = ['harness.py', '{run.editor}', '{run.pieces}']; harness.main()")
    env = {**os.environ, "PLINTH": str(run.binary), "LEVEL": run.level}
    row = json.loads(subprocess.run([sys.executable, "-B", "-c", program], cwd=PEERS, env=env, check=True, stdout=subprocess.PIPE).stdout)
    print(run.title, json.dumps(row), file=sys.stderr)
    return row


def median(rows, key, factor):
    values = [row[key] for row in rows if row.get(key) is not None]
    return statistics.median(values) * factor if values else None


def show(value):
    return "-" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def table(rows, runs, titles=(), more=lambda values, wanted: ()):
    """A column for each run, and those that `more` makes of their values."""
    print("\n| |", " | ".join([*(run.title for run in runs), *titles]), "|\n|---|" + "--:|" * (len(runs) + len(titles)))
    for title, key, factor, wanted in CELLS:
        values = [median(rows[run], key, factor) for run in runs]
        print("|", " | ".join([title, *map(show, values), *more(values, wanted)]), "|")


def lead(values, wanted):
    *peers, ours = values
    best = min(filter(None, peers), default=None)
    return show(best and ours and best / ours), str(wanted)


def main(rounds=3):
    sizes = [Run(f"Plinth, {n:,}", "plinth", n) for n in (SMALL, USUAL, LARGE)]
    peers = [Run("Godot 4", "godot4")]
    peers += [run for run, program in ((Run("Godot 3", "godot"), "godot3"), (Run("Blender", "blender"), "blender")) if shutil.which(program)]
    toys = []
    if before := os.environ.get("BEFORE"):
        toys = [Run("Toy level, before", "plinth", level="toy", binary=Path(before).resolve()), Run("Toy level, now", "plinth", level="toy")]
    rows = {run: [] for run in peers + sizes + toys}
    for _ in range(int(rounds)):
        for run, measured in rows.items():
            measured.append(measure(run))
    table(rows, [*peers, sizes[1]], ("Times better", "Target"), lead)
    table(rows, sizes)
    if toys:
        table(rows, toys, ["Ratio"], lambda values, _: [f"{values[1] / values[0]:.2f}"])


if __name__ == "__main__":
    if not (PEERS / "harness.py").exists():
        print(f"No comparison: the peers' harness is not in {PEERS}.")
        sys.exit()
    main(*sys.argv[1:2])
