"""The one shape that every food table is brought to."""

import csv
import gzip
import io
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent
Row = Mapping[str, object]


def read(path: Path) -> list[dict[str, str]]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write(path: str, rows: Iterable[Row]) -> None:
    """Writes under data/. A gzipped file has no time stamp, so that a second run changes nothing."""
    listed, text = list(rows), io.StringIO()
    writer = csv.DictWriter(text, list(listed[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(listed)
    content = text.getvalue().encode()
    (DATA / path).write_bytes(gzip.compress(content, mtime=0) if path.endswith(".gz") else content)


@cache
def kcal_per_gram() -> dict[str, float]:
    rows = read(DATA / "body/macronutrients.csv")
    return {row["nutrient"]: float(row["kcal_per_g"]) for row in rows if row["kcal_per_g"]}


def alcohol_from_energy(kcal: float, protein: float, carbs: float, fat: float) -> float:
    """The grams of alcohol that would supply whatever energy the macros do not."""
    per_gram = kcal_per_gram()
    left = kcal - per_gram["protein"] * protein - per_gram["carbs"] * carbs - per_gram["fat"] * fat
    # USDA's own factor for alcohol, with which its energy was worked out.
    return max(0.0, round(left / 6.93, 1))
