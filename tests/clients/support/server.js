// A home of the test's own, with the binary that MACROMCP_BIN names.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export const command = process.env.MACROMCP_BIN;
export const info = { name: "test", version: "1" };

export class Home {
  closers = [];

  constructor(binary = command) {
    this.command = binary;
    this.scratch = mkdtempSync(join(tmpdir(), "macromcp-client-"));
    // Under root, the server's account has to be able to reach it.
    chmodSync(this.scratch, 0o711);
    this.env = { MACROMCP_HOME: join(this.scratch, "home"), MACROMCP_OFF_URL: "off", MACROMCP_TABLES_URL: "off" };
  }

  run(words, input) {
    return execFileSync(this.command, words, { env: this.env, input, encoding: "utf8", stdio: "pipe" }).trim();
  }

  addMember(name) {
    this.run(["user", "add", name, "--timezone", "Europe/London"]);
    return name;
  }

  sql(statement) {
    const options = { encoding: "utf8", env: { ...process.env, PGOPTIONS: "-c search_path=macromcp" } };
    return execFileSync("psql", [this.run(["db", "url"]), "-XAtc", statement], options).trim();
  }

  // An MCP client on stdio, with `use` for a call's result.
  async connect(name) {
    const client = new Client(info);
    const env = { ...this.env, ...(name && { MACROMCP_USERNAME: name }) };
    await client.connect(new StdioClientTransport({ command: this.command, env }));
    this.closers.push(() => client.close());
    client.use = async (tool, args = {}) => {
      const result = await client.callTool({ name: tool, arguments: args });
      if (result.isError) throw new Error(`${tool}: ${result.content[0].text}`);
      return result.structuredContent;
    };
    return client;
  }

  // Starts a command that serves HTTP, and returns the address that it prints.
  async serve(words, env = {}) {
    const child = spawn(this.command, words, { env: { ...this.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
    const exited = once(child, "exit");
    this.stopLast = () => (child.kill(), exited);
    this.closers.push(this.stopLast);
    const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
    return new URL(line.match(/http\S+/)[0]);
  }

  async close() {
    for (const close of this.closers) await close();
    this.run(["db", "stop"]);
    rmSync(this.scratch, { recursive: true });
  }
}
