// `npm run bundle` writes src/cards/built. With --check it only says whether that is current.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const licence = readFileSync(pathOf("node_modules/preact/LICENSE"), "utf8").trim();

const { outputFiles } = buildSync({
  entryPoints: { cards: "web/cards.js", dashboard: "web/page/dashboard.js" },
  absWorkingDir: pathOf("../../src/cards"),
  nodePaths: [pathOf("node_modules")],
  // The paths there are to types.
  tsconfigRaw: {},
  outdir: "built",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  banner: { js: `/* Generated from src/cards/web by \`npm run bundle\`. It holds Preact:\n\n${licence} */` },
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is out of date. Run npm run bundle.`);
}
