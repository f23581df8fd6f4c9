"""Draws speed against area from the table of figures in docs/hardware.md. It needs matplotlib.

python rtl/chart.py
"""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parent.parent / "docs"
# A curve, the colour of its lines, and the `FIELD` of the wide cores that serve it.
CURVES = [("sect163k1", "C0", "163"), ("sect233k1", "C1", "233")]


def table(first_column: str) -> list[dict[str, str]]:
    """The rows of the table whose heading starts with that cell."""
    page = (DOCS / "hardware.md").read_text(encoding="utf-8")
    found = re.search(rf"^\| {re.escape(first_column)} \|.*\n\|-.*\n(\|.*\n)+", page, re.MULTILINE)
    if found is None:
        raise SystemExit(f"docs/hardware.md has no table that starts with {first_column}")
    heading, _, *rows = (re.split(r" *\| *", line)[1:-1] for line in found[0].splitlines())
    return [dict(zip(heading, row, strict=True)) for row in rows]


def number(cell: str) -> int:
    return int(cell.replace(",", ""))


def main() -> None:
    small, wide = table("`LANES`"), table("`FIELD`")
    speeds = {row["Curve"]: row for row in table("Curve")}
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "carryless"})
    figure, axes = plt.subplots(figsize=(7.5, 4.4), layout="constrained")

    def draw(points: list[tuple[int, int, str]], style: str, label: str) -> None:
        luts, rates, _ = zip(*points, strict=True)
        axes.plot(luts, rates, style, label=label)
        for x, y, note in points:
            axes.annotate(note, (x, y), (4, -10), textcoords="offset points", fontsize=8)

    for curve, colour, field in CURVES:
        points = [
            (number(row["LUTs"]), number(row["Koblitz, multiplications a second"]), row["`PASSES`"])
            for row in wide
            if row["`FIELD`"] == field
        ]
        draw(points, f"{colour}o-", f"wide core, {curve}")
        rates = [cell for name, cell in speeds[curve].items() if "a second" in name]
        points = [
            (number(row["LUTs"]), number(rate), row["`LANES`"])
            for row, rate in zip(small, rates, strict=True)
        ]
        draw(points, f"{colour}s--", f"small core, {curve}")

    axes.set(
        xlabel="Area, in LUTs of an ECP5", ylabel="Point multiplications a second", yscale="log"
    )
    axes.set(xlim=(0, 25_000), ylim=(1_500, 130_000))
    axes.set_yticks([2_000, 5_000, 10_000, 20_000, 50_000, 100_000])
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", title="Each number is PASSES, or LANES")
    figure.savefig(DOCS / "hardware.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
