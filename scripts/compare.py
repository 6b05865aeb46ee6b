#!/usr/bin/env python3
"""compare.py [ROUNDS]: time Plinth beside Godot, Blender and a bare loop, and print the tables.

It drives the peers' harness in ../shared/peers. The editors take turns, round
after round, so that a slow minute does not fall on one of them; each cell is the median.
"""
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT.parent / "shared" / "peers"
PLINTH, BARE = ROOT / "bin/plinth", ROOT / "bin/bareloop"
SMALL, LARGE = 10_000, 100_000  # the peers cannot be trusted with more than the first

# Title, the harness's key, milliseconds to its unit, how many times better is wanted, and the view under it.
CELLS = [
    ("Open, ms", "open_s", 1000, 10, None),
    ("Street frame, ms", "frame_ms_street", 1, 5, "street"),
    ("Overview frame, ms", "frame_ms_overview", 1, 5, "overview"),
    ("Pick, ms", "pick_ms", 1, 10, "picks"),
    ("Select all, ms", "select_all_ms", 1, 10, "edits"),
    ("Move all, ms", "move_all_ms", 1, 10, "edits"),
    ("Undo, ms", "undo_ms", 1, 10, "edits"),
    ("Save, ms", "save_s", 1000, 3, None),
    ("Memory, MB", "rss_mb", 1, 3, None),
]


def measure(editor, n):
    """The harness's own run, but without its rounding, which leaves a save of 35 ms one digit."""
    program = ("import harness, sys; harness.round = lambda value, _: value; "
               f"sys.argv = ['harness.py', '{editor}', '{n}']; harness.main()")
    done = subprocess.run([sys.executable, "-B", "-c", program], cwd=PEERS, env={**os.environ, "PLINTH": str(PLINTH)},
                          check=True, stdout=subprocess.PIPE)
    return json.loads(done.stdout)


def floor(tmp, n, size):
    """The bare loop's median for each view."""
    harness.plinth(tmp, n)
    poses = harness.cameras(n)
    views = {"street": poses["street"], "overview": poses["overview"], "picks": poses["picks"] * 3, "edits": poses["street"][:1] * 15}
    result = {}
    for name, cameras in views.items():
        lines = "".join(" ".join(map(str, (*c["eye"], *c["at"], c["far"]))) + "\n" for c in cameras[:1] * 3 + cameras)
        out = subprocess.run([BARE, tmp / f"plinth{n}", "main", *map(str, size)], input=lines, text=True, check=True, stdout=subprocess.PIPE).stdout
        result[name] = statistics.median(map(float, out.split()[3:]))
    return result


def idle_share(tmp, seconds=10):
    """The part of one core that the editor uses with the large level open, and nothing happening."""
    def used():
        return sum(map(int, Path(f"/proc/{editor.pid}/stat").read_text().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")
    with harness.child([PLINTH, tmp / f"plinth{LARGE}"], None, env={**os.environ, "XDG_CONFIG_HOME": str(tmp)}) as editor:
        time.sleep(6)
        before = used()
        time.sleep(seconds)
        return (used() - before) / seconds


def median(rows, key, factor=1):
    values = [row[key] for row in rows if row.get(key) is not None]
    return statistics.median(values) * factor if values else None


def show(value):
    return "-" if value is None else f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def verdict(ours, wanted, bare):
    if ours is None or wanted is None:
        return "-"
    return "met" if ours <= wanted else "by the floor" if bare and ours <= 1.5 * bare + 5 else "missed"


def report(runs, floors):
    for n in SMALL, LARGE:
        print(f"\n| Plinth at {n:,}; peers at {SMALL:,} | Godot | Blender | Plinth | Target | Bare loop | Result |\n|---|--:|--:|--:|--:|--:|---|")
        for title, key, factor, better, view in CELLS:
            peers = [median(runs.get((peer, SMALL), []), key, factor) for peer in ("godot", "blender")]
            best = min((p for p in peers if p is not None), default=None)
            wanted = best and best / (better if n == SMALL else 1)
            ours, bare = median(runs["plinth", n], key, factor), median(floors[n], view)
            print("|", " | ".join([title, *map(show, (*peers, ours, wanted, bare)), verdict(ours, wanted, bare)]), "|")
    print()
    for n in SMALL, LARGE:
        print(f"A street frame with all {n:,} selected: {show(median(runs['plinth', n], 'frame_ms_all_selected'))} ms")


def main(rounds=3):
    editors = [("plinth", SMALL), ("plinth", LARGE)]
    editors += [(peer, SMALL) for peer, program in (("godot", "godot3"), ("blender", "blender")) if shutil.which(program)]
    runs, floors = {editor: [] for editor in editors}, {SMALL: [], LARGE: []}
    os.environ["PLINTH"] = str(PLINTH)
    with tempfile.TemporaryDirectory() as name:
        tmp = Path(name)
        for _ in range(int(rounds)):
            for editor in editors:
                runs[editor].append(measure(*editor))
                print(json.dumps(runs[editor][-1]), file=sys.stderr)
                if editor[0] == "plinth":
                    with harness.desktop(tmp, subprocess.DEVNULL):
                        floors[editor[1]].append(floor(tmp, editor[1], runs[editor][-1]["viewport_px"]))
        report(runs, floors)
        with harness.desktop(tmp, subprocess.DEVNULL):
            print(f"Idle, with {LARGE:,} open: {idle_share(tmp):.1%} of a core")


if __name__ == "__main__":
    if not (PEERS / "harness.py").exists():
        print(f"No comparison: the peers' harness is not in {PEERS}.")
        sys.exit()
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(PEERS))
    import harness
    main(*sys.argv[1:2])
