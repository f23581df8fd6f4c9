"""Draws the timings of the papers. It needs matplotlib.

carryless papers --json | python bench/papers_chart.py docs/papers.svg
"""

from __future__ import annotations

import json
import sys
from typing import Any

import matplotlib.pyplot as plt

Row = dict[str, Any]


def lines(axes: Any, rows: list[Row], series: dict[str, str]) -> None:
    """Our figures against the degree, with the published ones dashed."""
    for name, ending in series.items():
        chosen = [row for row in rows if row["label"].endswith(ending)]
        degrees = [int(row["label"].split(",")[0].split("+")[0].strip("k =x^")) for row in chosen]
        (line,) = axes.plot(degrees, [row["ours"] for row in chosen], "o-", label=name, ms=3)
        axes.plot(degrees, [row["published"] for row in chosen], "--", color=line.get_color())
    axes.set(xlabel="degree (dashed: as published)", ylim=(0, None))
    axes.legend(frameon=False)


def bars(axes: Any, rows: dict[str, Row], unit: str, scale: float) -> None:
    """Times, with that of the tuned engine on the first row's work."""
    times = {name: row["seconds"] or row["ours"] for name, row in rows.items()}
    times["tuned engine"] = next(iter(rows.values()))["engine_seconds"]
    colours = ["steelblue"] * len(rows) + ["darkorange"]
    drawn = axes.barh(list(times), [time * scale for time in times.values()], color=colours)
    axes.bar_label(drawn, fmt="%.3g", padding=3)
    axes.set(xscale="log", xlabel=unit)
    axes.margins(x=0.2)
    axes.invert_yaxis()


def main() -> None:
    tables = {
        (paper["paper"], table["name"]): table["rows"]
        for paper in json.load(sys.stdin)["papers"]
        for table in paper["tables"]
    }

    def pick(paper: str, names: list[str], **endings: str) -> dict[str, Row]:
        rows = [row for name in names for row in tables[paper, name]]
        return {
            name.replace("_", " "): next(row for row in rows if row["label"].endswith(ending))
            for name, ending in endings.items()
        }

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9})
    figure, grid = plt.subplots(3, 2, figsize=(9.5, 8.5), layout="constrained")
    axes = grid.ravel()
    ways = {way: f"w = 32, {way}" for way in ("instruction", "tables", "emulation")}
    lines(axes[0], tables["koc-acar", "Table 5"], ways)
    combs = pick(
        "lopez-dahab",
        ["Table 2", "Table 3"],
        shift_and_add="Algorithm 1",
        comb="Algorithm 4",
        windowed_comb="Algorithm 5",
        fixed_operand="256 multiples",
    )
    bars(axes[1], combs, "µs", 1e6)
    windows = {f"windows_of_{bits}": f"{bits}, total" for bits in (4, 6, 8)}
    powers = pick("hamburg", ["Table 4.2"], binary="binary", Montgomery="Montgomery", **windows)
    bars(axes[2], powers, "ms", 1e3)
    names = ("standard", "Montgomery", "parallel", "parallel on words")
    endings = {name: f"ffdhe2048, {name}" for name in names}
    bars(axes[3], pick("krikun-levina", ["Figure 2"], **endings), "ms", 1e3)
    for panel, name in zip(axes[4:], ("Table 1", "Table 2"), strict=True):
        lines(panel, tables["shen-jin-you", name], {way: way for way in ("Barrett", "Montgomery")})
    titles = [
        "Koç and Acar: speed-up of Montgomery's power, w = 32",
        "López and Dahab: a product in GF(2^163)",
        "Hamburg: a power in GF(65437^64)",
        "Krikun and Levina: a power at degree 2,047",
        "Shen, Jin and You: a reduction, over the unbalanced one",
        "The same for a point multiplication",
    ]
    for panel, title in zip(axes, titles, strict=True):
        panel.set_title(title, loc="left", fontsize=10)
    figure.savefig(sys.argv[1], metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
