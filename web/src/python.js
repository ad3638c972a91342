// The page's side of Python: start it, ask it one thing at a time, and stop it.
import { byId, word } from "./page.js";

const TIME_LIMIT = 20; // seconds
let worker;
let ready;
let pending;

function tell(status, progress) {
  byId("python").textContent = status && word(status);
  byId("progress").hidden = progress === undefined;
  if (progress < 1) byId("progress").value = progress;
  else byId("progress").removeAttribute("value");
  document.body.dataset.python = status;
}

/** Resolve when Python can be asked. `bytes` is the size of its download. */
function launch(bytes) {
  return new Promise((resolve, reject) => {
    tell("downloading", 0);
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = (event) => {
      const reason = (event.message ?? "Worker").trim().split("\n").at(-1);
      if (pending?.isSent) stop(word("crashed", { reason }));
      else reject(new Error(reason));
    };
    worker.onmessage = ({ data }) => {
      if (data.loaded) tell(data.loaded < bytes ? "downloading" : "starting", data.loaded / bytes);
      if (data.failure) reject(new Error(data.failure));
      if (data.isReady) resolve(tell("ready"));
      if (data.stream) pending?.print(data.stream, data.text);
      if (data.isFlood) stop(word("flooded"));
      if (data.reply) settle(data.reply);
    };
  });
}

export function start(bytes = start.bytes) {
  start.bytes = bytes;
  ready = launch(bytes).then(
    () => null,
    (error) => {
      tell("");
      const problem = word("noPython", { reason: error.message });
      Object.assign(byId("failure"), { textContent: problem, hidden: false });
      return problem;
    },
  );
}

function settle(reply) {
  clearTimeout(pending.timer);
  pending.resolve(reply);
  pending = null;
}

/** Only ending the worker stops a loop, so Python then starts again. */
export function stop(problem = word("stopped")) {
  if (pending?.isSent) {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    start();
  }
  if (pending) settle({ problem });
}

/** Resolve to Python's reply, or to {problem}. */
export function ask(request, print = () => {}) {
  return new Promise((resolve) => {
    const asked = { resolve, print };
    pending = asked;
    ready.then((problem) => {
      if (pending !== asked) return;
      if (problem) return settle({ problem });
      asked.isSent = true;
      asked.timer = setTimeout(() => stop(word("timedOut", { limit: TIME_LIMIT })), TIME_LIMIT * 1000);
      worker.postMessage({ ...request, language: document.documentElement.lang });
    });
  });
}
