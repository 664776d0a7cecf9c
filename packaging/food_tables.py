"""Puts published food tables into a bundle, where the program loads the one of each member's country."""

import csv
import shutil
import urllib.parse
import urllib.request
from pathlib import Path

PUBLISHED = Path(__file__).resolve().parent.parent / "data" / "tables" / "tables.csv"


def download(address: str, folder: Path) -> None:
    path = folder / urllib.parse.unquote(address.rsplit("/", 1)[1])
    request = urllib.request.Request(address, headers={"User-Agent": "MacroMCP packer"})
    try:
        with urllib.request.urlopen(request, timeout=60) as reply, path.open("wb") as file:
            shutil.copyfileobj(reply, file)
    except OSError as cause:
        raise SystemExit(f"Cannot download {address}: {cause}. Give the file as --table NAME=FILE.") from cause


def add(choices: list[str], folder: Path) -> list[str]:
    """Each choice is NAME, to download, or NAME=FILE. Returns the names."""
    with PUBLISHED.open(encoding="utf-8", newline="") as file:
        published = {table["id"]: table for table in csv.DictReader(file)}
    credits: dict[str, str] = {}
    for name, _, path in (choice.partition("=") for choice in choices):
        if name not in published:
            raise SystemExit(f"--table names {name}. The tables are {', '.join(published)}.")
        table, own_folder = published[name], folder / "tables" / name
        own_folder.mkdir(parents=True, exist_ok=True)
        if not path:
            for address in table["files"].split("|"):
                download(address, own_folder)
        elif Path(path).is_file():
            shutil.copyfile(path, own_folder / Path(path).name)
        else:
            raise SystemExit(f"--table names {path}, which is not a file.")
        credits[name] = f"{name}: {table['title']}, by {table['credit']} ({table['page']}). {table['licence']}.\n"
    if credits:
        (folder / "tables" / "CREDITS.txt").write_text("".join(credits.values()), encoding="utf-8")
    return list(credits)
