"""Converts USDA SR28, in usda_sr28/, to sources/usda/."""

import re
from collections import defaultdict
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from shape import DATA, Row, read, write

RAW = DATA / "converters/usda_sr28"
# These give protein as about 0.
FAULTY = {str(number) for number in range(28377, 28397)}
RENAMED = {
    "carb_g": "carbs_g", "sugars_g": "sugar_g", "water_g": "water", "sat_fat_g": "saturated_fat",
    "mono_fat_g": "monounsaturated_fat", "poly_fat_g": "polyunsaturated_fat", "trans_fat_g": "trans_fat",
}  # fmt: skip
# Leading words that only say which shelf a food is on.
SHELF = re.compile(
    r"^(Fish|Crustaceans|Mollusks|Nuts|Seeds|Spices|Beverages|Alcoholic [Bb]everages?|Candies|Snacks|Fast [Ff]oods?"
    r"|Restaurant(, (Chinese|Italian|Latino|Mexican|family style))?|Cereals( ready-to-eat)?|Game meat|Desserts"
    r"|Leavening agents|Frozen novelties), "
)
NOT_PLANT = re.compile(
    r"\b(milk|butter|cheese|eggs?|cream|pork|beef|franks|bacon|meat\w*|vegetarian|veggie|souffle|pudding|mashed"
    r"|scalloped|gratin|salad|honey|prepared|sauce|refried|chili|canned|fresh-refrigerated|homemade|candied|puffs"
    r"|rings|pancakes|brown\w*,|kimchi|yeast)\b",
    re.IGNORECASE,
)
UNUSUAL = re.compile(
    r"mashed|pureed|melted|whipped|(?<!not )packed|thin|thick|crust not|crumbs|nlea|(fun|bite|snack|king) size"
    r"|, (large|small)|without skin|skin removed"
)
UNITS = {row["unit"]: row for row in read(DATA / "units.csv")}
UNIT_WORDS = {
    word: row["meaning"]
    for language in ("shared", "en")
    for row in read(DATA / f"languages/{language}/words.csv")
    if row["role"] == "unit"
    for word in row["words"].split("|")
} | {"pint": "pint_us"}


@dataclass
class Measure:
    unit: str
    ml: Decimal | None
    is_usual: bool


def stem(word: str) -> str:
    """As `stem_of` in SQL, which is how portions are looked up."""
    endings = [
        ("ie$", "y"), ("(?<=ch|ss)e$", ""), ("(e|ss|us|^.?.?s)$", r"\1"), ("(?<=^chili)es$|(?<=^chilli)es$", ""),
        ("ies$", "y"), ("(?<=^lea|^hal|^loa)ves$", "f"), ("(?<=[ox])es$|(?<=ch|sh|ss)es$", ""), ("s$", ""),
    ]  # fmt: skip
    return next((re.sub(ending, to, word) for ending, to in endings if re.search(ending, word)), word)


def ml_in(unit: str) -> Decimal | None:
    return Decimal(ml) if (ml := UNITS.get(unit, {}).get("ml")) else None


def measure_of(written: str) -> Measure | None:
    """'medium (7" long)' is medium, "cup, sliced" a cup, "potato large" large. None for one that nobody logs by."""
    text = written.lower()
    head = re.split("[,(]", text)[0].strip()
    # "Cantaloupe balls" are balls, and not a cantaloupe.
    lead = re.sub(r"^((each|individual|nlea|regular) (?=[a-z])|[a-z]+ (?=(balls|hole|half)\b))", "", head)
    word = re.match("fl oz|[a-z]+", lead)
    size = re.search(r"\b(extra large|extra small|small|medium|large|jumbo|mini)\b", head)
    if not word or (word[0] in ("oz", "lb", "cubic", "inch", "g", "recipe", "unit") and not size):
        return None
    if "yield" in text and word[0] not in ("steak", "chop", "fillet", "slice", "patty", "link"):
        return None
    unit = UNIT_WORDS.get(word[0]) or UNIT_WORDS.get(stem(word[0]), stem(word[0]))
    is_usual = not UNUSUAL.search(text.split("(")[0])
    kind = UNITS.get(unit, {}).get("kind")
    if kind == "volume":
        # A restaurant's "cup 12 fl oz" is no cup.
        return None if re.search(r"(?<![0-9.])(?!8 )[0-9.]+ fl oz", text) else Measure(unit, ml_in(unit), is_usual)
    if kind in ("weight", "vessel"):
        return None
    ml = None
    if held := re.match(r"(?:serving|can|bottle|jigger)[ ,(]+([0-9]+(?:[./][0-9]+)?) (cup|tbsp|tsp|fl oz)\)?$", text):
        count = Fraction(held[1])
        ml = (ml_in(held[2].replace(" ", "_")) or Decimal()) * count.numerator / count.denominator
    if size and (head.startswith(size[0]) or unit not in ("slice", "piece", "leaf", "strip", "stalk", "head")):
        return Measure(size[0], ml, is_usual)
    return Measure(unit, ml, is_usual and (not size or size[0] == "medium"))


def rounded(value: Decimal, places: int) -> str:
    return f"{value.quantize(Decimal(10) ** -places, ROUND_HALF_UP).normalize():f}"


def portions_and_density(name: str, rows: list[dict[str, str]]) -> tuple[dict[str, str], str]:
    sizes = [
        (measure, Decimal(row["grams"]) / Decimal(row["amount"]))
        for row in sorted(rows, key=lambda row: int(row["seq"]))
        if (measure := measure_of(row["measure"])) and Decimal(row["grams"]) > 0
    ]
    portions: dict[str, str] = {}
    for measure, grams in sorted(sizes, key=lambda size: not size[0].is_usual):
        portions.setdefault(measure.unit, rounded(grams, 3))
    words = [stem(word) for word in re.findall(r"[a-z]+|[0-9.]+", name.lower())]
    words = [word for word in words if word not in ("s", "a", "an", "the", "of", "and", "with", "n")]
    for unit in ["whole", "fruit", "item", "each", *words[:4], "medium"]:
        if unit in portions and not ml_in(unit) and unit not in ("slice", "piece", "serving", "large", "small", "leaf"):
            portions = {"whole": portions[unit], "item": portions[unit]} | portions
            break
    sizes.sort(key=lambda size: (not size[0].is_usual, size[0].unit != "cup", size[0].unit == "serving"))
    densities = [grams / measure.ml for measure, grams in sizes if measure.ml]
    return portions, next((rounded(density, 5) for density in densities if 0.01 <= density <= 2.2), "")


def diet_of(name: str, group: str) -> str:
    """Only a plain food's group says what it is."""
    if re.match("Beef|Pork|Poultry|Lamb|Sausages", group):
        return "meat"
    if group.startswith("Finfish") and re.match("Fish|Crustaceans|Mollusks", name):
        return "pescatarian"
    if group.startswith("Dairy") and re.match("Milk|Cheese|Egg|Butter|Cream|Yogurt, (Greek, )?plain", name):
        return "vegetarian"
    is_plant = re.match("Fruits|Vegetables|Legumes|Cereal Grains|Nut|Spices", group) or name.startswith("Oil, ")
    return "vegan" if is_plant and not re.search("[A-Z]{3}", name) and not NOT_PLANT.search(name) else ""


def tags_of(name: str, group: str) -> str:
    def has(pattern: str) -> bool:
        return bool(re.search(pattern, name, re.IGNORECASE))

    tags = {
        "branded": bool(re.search("[A-Z]{3}", name)),
        "plain_water": has("^(beverages, )?water, (tap|bottled|non-carbonated)|club soda"),
        "one_species": not re.match("Sausages|Spices", group)
        and (name.startswith("Oil, ") or bool(diet_of(name, group)))
        and has(r"^(Oil|Milk|Cheese|Butter|Yogurt), |\b(raw|dry|cooked|boiled|baked|roasted)\b")
        and not has(r"\b(mixed|succotash|breaded|batter\w*|stuffed|stuffing|imitation|seasoned|flavored|vegetable)\b"),
    }
    return "|".join(tag for tag, holds in tags.items() if holds)


def nutrient_name(column: str) -> str:
    if column in RENAMED or column.endswith("_g"):
        return RENAMED.get(column, column)
    return re.sub("(_rae|_dfe)?_(mg|ug)$", "", column).replace("vit_", "vitamin_")


def main() -> None:
    measures = defaultdict(list)
    for row in read(RAW / "portions.csv.gz"):
        measures[row["ndb_no"]].append(row)
    foods: list[Row] = []
    portions: list[Row] = []
    for row in read(RAW / "foods.csv.gz"):
        if row["ndb_no"] in FAULTY:
            continue
        food_id, name, group = f"usda_{row['ndb_no']}", row["description"], row["food_group"]
        sizes, density = portions_and_density(name, measures[row["ndb_no"]])
        portions += [{"id": food_id, "unit": unit, "grams": grams} for unit, grams in sizes.items()]
        is_niche = group in ("Baby Foods", "American Indian/Alaska Native Foods")
        commonness = 3 * (row["used_in_survey"] == "1") - 2 * ("branded" in tags_of(name, group)) - 8 * is_niche
        columns = list(row)
        foods.append(
            {
                "id": food_id, "name": name, "short_name": SHELF.sub("", name) if SHELF.match(name) else "",
                "other_names": row["common_names"], "category": group, "commonness": commonness,
                "diet": diet_of(name, group), "tags": tags_of(name, group), "density": density,
                "waste_pct": "" if row["refuse_pct"] == "0" else row["refuse_pct"],
            }
            | {nutrient_name(column): row[column] for column in columns[columns.index("kcal") :]}
        )  # fmt: skip
    write("sources/usda/foods.csv.gz", foods)
    write("sources/usda/portions.csv.gz", portions)


if __name__ == "__main__":
    main()
