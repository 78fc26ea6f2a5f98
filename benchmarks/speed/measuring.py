"""Each timing has a process of its own, held to one core unless it asks for more."""

import json
import shlex
import subprocess
import sys
import time
from typing import NamedTuple

# A small parent, because a child's peak memory starts from that of the process that made it.
_LAUNCHER = """
import os, subprocess, sys, time
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-int(sys.argv[1]):])
start, child = time.perf_counter(), subprocess.Popen(sys.argv[2:])
_, status, usage = os.wait4(child.pid, 0)
print("\\n", time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""
_SPACY = """
import json, sys, time, spacy
texts = json.load(sys.stdin)
nlp = spacy.load("en_core_web_sm", exclude=["ner"])
list(nlp.pipe(texts[:5]))
start = time.perf_counter()
for document in nlp.pipe(texts):
    pass
print(time.perf_counter() - start)
"""


class Taken(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        shown = f"{1000 * self.seconds:.1f} ms" if self.seconds < 0.1 else f"{self.seconds:.2f} s"
        return f"{shown}, {self.megabytes:,.0f} MB"


def _launch(command, cores=1, given=""):
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, cores, *command]
    done = subprocess.run([*map(str, launcher)], input=given, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return done.stdout.rsplit(None, 3)[-3:]


def whole(*command, cores=1):
    """A program from its start to its exit."""
    return Taken(*map(float, _launch(command, cores)[-2:]))


def cli(*arguments, cores=1):
    return whole(sys.executable, "-m", "kenmore", *arguments, cores=cores)


def side_by_side(*commands):
    lines = (shlex.join(map(str, [sys.executable, "-m", "kenmore", *each])) for each in commands)
    return whole("sh", "-c", "{} & {} && wait $!".format(*lines), cores=2)


def _self_timed(command, given=""):
    seconds, _, megabytes = _launch(command, given=given)
    return Taken(float(seconds), float(megabytes))


def api(probe, *arguments):
    """One of `probes`, warm."""
    return _self_timed([sys.executable, "-m", "benchmarks.speed.probes", probe, *arguments])


def spacy(python, texts):
    return _self_timed([python, "-c", _SPACY], json.dumps(texts))


def in_turns(repeats, *timings):
    """The best of each. They take turns, so that any other load falls on all alike."""
    rounds = [[timing() for timing in timings] for _ in range(repeats)]
    return [min(results) for results in zip(*rounds, strict=True)]


def seconds(work, repeats=3):
    """The best time of a call in this process."""

    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def words(texts):
    return sum(len(text.split()) for text in texts)
