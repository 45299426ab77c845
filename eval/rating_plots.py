"""Pictures of the tables of `eval.score`."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter


def save_plots(tables: dict[str, pd.DataFrame], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, title, draw in (
        ("publishable", "Systems", _publishable),
        ("faults", "Faults", _faults),
        ("calibration", "Publishable by score", _calibration),
    ):
        if title in tables:
            figure = Figure(figsize=(8, 4.5), layout="constrained")
            draw(tables[title], figure.subplots())
            figure.legend(loc="outside lower center", ncols=6, frameon=False)
            figure.savefig(folder / f"{name}.png", dpi=120)


def _publishable(table: pd.DataFrame, axes: Axes) -> None:
    axes.barh(table.index, table.publishable, color="lightsteelblue", label="random sample")
    axes.hlines(table.index, table["95% from"], table["95% to"], "black", label="95% interval")
    axes.plot(table["top five"], table.index, "D", color="darkorange", label="top five")
    axes.set(title="Publishable entries", xlim=(0, 1.02))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()


def _faults(table: pd.DataFrame, axes: Axes) -> None:
    table.plot.barh(ax=axes, stacked=True, legend=False)
    axes.set(title="First fault, as a share of all ratings", ylabel="")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.invert_yaxis()


def _calibration(table: pd.DataFrame, axes: Axes) -> None:
    for system, bands in table.groupby("system"):
        axes.plot(bands["mean score"], bands.publishable, "o-", label=system)
    axes.set(title="Publishable by score", xlabel="mean score of the band", ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
