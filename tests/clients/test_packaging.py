import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "packaging"))

import postgres_archive


class Licences(unittest.TestCase):
    def test_an_archive_with_no_licence_is_given_that_of_postgres(self):
        with tempfile.TemporaryDirectory() as root:
            (licence,) = postgres_archive.licences(Path(root), set(), []).values()
        self.assertIn("PostgreSQL Global Development Group", licence.read_text())
