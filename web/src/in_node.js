// For the build: put the requests on stdin to the site's own Python, and print the replies.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";
import { boot } from "./machine.js";

const folder = process.argv[2];
const library = Promise.resolve(new Blob([readFileSync(join(folder, "library.bin"))]).stream());
let printed = { stdout: "", stderr: "" };
const machine = await boot(
  loadPyodide,
  folder,
  library,
  (name, text) => {
    printed[name] += text;
  },
  { PYTHONNODEBUGRANGES: "1" },
); // bytecode with no columns is much smaller
const replies = (await json(process.stdin)).map((request) => {
  printed = { stdout: "", stderr: "" };
  const { status } = machine.ask(request);
  machine.restore();
  return { status, ...printed };
});
process.stdout.write(JSON.stringify(replies));
