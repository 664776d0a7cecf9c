"""Trims a Postgres to what MacroMCP runs, as the archive that lies beside the binary."""

import json
import re
import shutil
import stat
import subprocess
import urllib.request
import zipfile
from collections.abc import Iterable
from pathlib import Path

MAJOR = 18
# The builds that postgresql.org links to. The one for macOS is universal.
OFFICIAL = f"https://get.enterprisedb.com/postgresql/postgresql-{MAJOR}.7-1-{{}}-binaries.zip"
OFFICIAL_NAMES = {"win32": "windows-x64", "darwin": "osx"}

PROGRAMS = ("postgres", "initdb", "pg_ctl")
# initdb itself loads the last.
MODULES = ("plpgsql", "fuzzystrmatch", "dict_snowball")
SHARED = ("postgres.bki", "*.sql", "*.sample", "*.txt", "timezone/**/*", "timezonesets/*", "tsearch_data/*.stop",
          "extension/plpgsql[.-]*", "extension/fuzzystrmatch*")
LIBRARIES = ("bin/*.dll", "lib/*.dylib", "lib/*.so*")
PACKAGED_ZONES = rb"/[!-~]*_placehold[!-~]*/share/zoneinfo\0"
SYSTEM_ZONES = b"/usr/share/zoneinfo"


def fetch(platform: str, scratch: Path) -> Path:
    """Returns the folder that holds bin, lib and share."""
    if platform == "linux":
        if not shutil.which("micromamba"):
            raise SystemExit("Linux's Postgres comes from conda-forge. Install micromamba, or give --postgres.")
        create = ["micromamba", "create", "-q", "-y", "--override-channels", "-c", "conda-forge", f"postgresql={MAJOR}"]
        subprocess.run([*create, "-p", scratch / "conda"], check=True, stdout=subprocess.DEVNULL)
        return scratch / "conda"
    download = scratch / "official.zip"
    urllib.request.urlretrieve(OFFICIAL.format(OFFICIAL_NAMES[platform]), download)
    if platform == "darwin":
        # zipfile would turn the libraries' links into small text files.
        subprocess.run(["unzip", "-q", download, "-x", "pgsql/pgAdmin*", "-d", scratch], check=True)
    else:
        with zipfile.ZipFile(download) as archive:
            archive.extractall(scratch, [name for name in archive.namelist() if "pgAdmin" not in name])
    return scratch / "pgsql"


def matching(folder: Path, patterns: Iterable[str]) -> list[Path]:
    return sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())


def first(root: Path, *patterns: str) -> Path:
    found = matching(root, patterns)
    if not found:
        raise SystemExit(f"{root} has no {patterns[0]}, so it is not a whole Postgres for this target.")
    return found[0]


def with_libraries(needed: dict[str, Path], libraries: dict[str, Path]) -> dict[str, Path]:
    """Every executable format holds the names of its libraries as plain strings."""
    files, unread = dict(needed), list(needed.values())
    while unread:
        content = unread.pop().read_bytes().lower()
        for name, path in libraries.items():
            if name not in files and path.name.lower().encode() + b"\0" in content:
                files[name] = path
                unread.append(path)
    return files


def conda_packages(root: Path) -> dict[Path, Path]:
    """For each file of a conda environment, the folder of the package that it was copied from."""
    packages = [json.loads(record.read_text()) for record in matching(root, ["conda-meta/*.json"])]
    return {root / name: Path(package["extracted_package_dir"]) for package in packages for name in package["files"]}


def licences(root: Path, packages: set[Path], given: list[Path]) -> dict[str, Path]:
    found = {path.name: path for path in matching(root, ["*licen[cs]e*.txt", "doc/*licen[cs]e*.txt", "COPYRIGHT"]) + given}
    for package in packages:
        texts = matching(package, ["info/licenses/**/*", "share/licenses/**/*"])
        found |= {f"{package.name}/{path.name}": path for path in texts}
    if not any(b"PostgreSQL Global Development Group" in path.read_bytes() for path in found.values()):
        # EnterpriseDB's archive for macOS has none.
        found["COPYRIGHT"] = Path(__file__).with_name("POSTGRES_COPYRIGHT")
    return {f"licences/{name}": path for name, path in found.items()}


def movable(file: Path, root: Path, packages: dict[Path, Path]) -> bytes:
    """Installing ties conda-forge's build to its folder, so the package's own copy is taken. That looks for time zones
    in a folder that is nowhere, and is pointed to the system's."""
    real = file.resolve()
    if real not in packages:
        return file.read_bytes()
    content = (packages[real] / real.relative_to(root)).read_bytes()
    return re.sub(PACKAGED_ZONES, lambda path: SYSTEM_ZONES.ljust(len(path[0]), b"\0"), content)


def add(archive: zipfile.ZipFile, name: str, content: bytes, mode: int) -> None:
    entry = zipfile.ZipInfo(name)
    entry.create_system, entry.external_attr = 3, mode << 16
    archive.writestr(entry, content, zipfile.ZIP_STORED if name.endswith(".zip") else zipfile.ZIP_DEFLATED)


def build(root: Path, platform: str, runtime: Path | None, licence_files: list[Path], folder: Path) -> Path:
    ending = ".exe" if platform == "win32" else ""
    programs = [first(root, f"bin/{name}{ending}") for name in PROGRAMS]
    modules = [first(root, *(f"lib/{sub}{name}.{kind}" for sub in ("", "postgresql/") for kind in ("so", "dll", "dylib")))
               for name in MODULES]
    catalogue = first(root, "share/postgres.bki", "share/postgresql/postgres.bki")

    def by_name(paths: Iterable[Path]) -> dict[str, Path]:
        return {path.relative_to(root).as_posix(): path for path in paths}

    libraries = by_name(matching(root, LIBRARIES))
    if runtime:
        libraries |= {f"bin/{path.name}": path for path in matching(runtime, ["*.dll"])}
    code = with_libraries(by_name(programs + modules), libraries)
    packages = conda_packages(root)
    shipped = {packages[path.resolve()] for path in code.values() if path.resolve() in packages}
    files = code | by_name(matching(catalogue.parent, SHARED)) | licences(root, shipped, licence_files)

    version = re.match(r"# PostgreSQL (\d+)", catalogue.read_text(encoding="utf-8"))
    if not version:
        raise SystemExit(f"{catalogue} does not say which Postgres it is.")
    path = folder / f"postgres-{version[1]}.zip"
    with zipfile.ZipFile(path, "w") as archive:
        first_copies: dict[bytes, str] = {}
        for name, source in sorted(files.items()):
            content = movable(source, root, packages)
            # One library can be needed under two names.
            is_library = platform != "win32" and name in libraries
            original = first_copies.setdefault(content, name) if is_library else name
            if original == name:
                add(archive, name, content, stat.S_IFREG | (0o755 if name in code else 0o644))
            else:
                add(archive, name, Path(original).name.encode(), stat.S_IFLNK | 0o777)
    return path
