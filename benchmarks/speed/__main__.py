import tempfile
from pathlib import Path

from benchmarks import common, speed
from benchmarks.speed import features, formats, peers, scaling
from benchmarks.speed.workloads import Bench

PARTS = {
    "peers": peers.report,
    "features": features.report,
    "formats": formats.report,
    "start": scaling.start,
    "growth": scaling.growth,
    "cores": scaling.cores,
    "memory": scaling.memory,
}


def main():
    parser = common.arguments(speed.__doc__)
    parser.add_argument("--spacy", metavar="PYTHON", help="an interpreter that has en_core_web_sm")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--scale", type=float, default=1, help="of every workload; 0.1 is a quick look"
    )
    parser.add_argument("--repeats", type=int, default=2, help="of each timing; the best is kept")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.data, Path(folder), options.spacy, options.scale, options.repeats)
        for name in options.only:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
