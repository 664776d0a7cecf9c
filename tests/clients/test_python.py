"""The official Python client logs a meal and reads it back. MACROMCP_BIN names the binary."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from mcp import Client, StdioServerParameters

BINARY = os.environ["MACROMCP_BIN"]
MEAL = json.loads(Path(__file__).with_name("meal.json").read_text())


class PythonClient(unittest.IsolatedAsyncioTestCase):
    async def log_and_read_back(self, mode):
        scratch = self.enterContext(tempfile.TemporaryDirectory(prefix="macromcp-client-"))
        os.chmod(scratch, 0o711)
        env = {"MACROMCP_HOME": f"{scratch}/home"}
        self.addCleanup(subprocess.run, [BINARY, "db", "stop"], env=env, check=True, capture_output=True)
        async with Client(StdioServerParameters(command=BINARY, env=env), mode=mode) as client:
            draft = (await client.call_tool("log_food", MEAL)).structured_content
            await client.call_tool("commit_log", {"staging_id": draft["staging_id"]})
            day = (await client.call_tool("get_day", {"date": "2025-06-10"})).structured_content
        self.assertEqual(day["totals"]["kcal"], 198.4)

    async def test_with_a_handshake(self):
        await self.log_and_read_back("legacy")

    async def test_without_one(self):
        await self.log_and_read_back("2026-07-28")
