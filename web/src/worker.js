// Python's own thread. The page ends it to stop a run.
import { boot } from "./machine.js";

const MOST_PRINTED = 200_000; // characters
const here = new URL(".", import.meta.url).href;
let printed = 0;

function print(stream, text) {
  const room = MOST_PRINTED - printed;
  printed += text.length;
  if (room >= 0) postMessage({ stream, text: text.slice(0, room), isFlood: printed > MOST_PRINTED });
}

async function library() {
  const response = await fetch(`${here}library.bin`);
  if (!response.ok) throw new Error(`library.bin: ${response.status}`);
  let loaded = 0;
  const count = (chunk, next) => {
    loaded += chunk.length;
    postMessage({ loaded });
    next.enqueue(chunk);
  };
  return response.body.pipeThrough(new TransformStream({ transform: count }));
}

async function start() {
  if (!globalThis.WebAssembly) throw new Error("WebAssembly");
  const { loadPyodide } = await import(`${here}pyodide.mjs`);
  const machine = await boot(loadPyodide, here, library(), print);
  self.onmessage = ({ data }) => {
    printed = 0;
    postMessage({ reply: machine.ask(data) });
    machine.restore();
  };
  postMessage({ isReady: true });
}

// Pyodide only logs a failure to fetch or compile itself, and then waits for ever.
console.warn = (reason) => /wasm instantiation failed/.test(reason) && postMessage({ failure: reason });
start().catch((error) => postMessage({ failure: error.message ?? String(error) }));
