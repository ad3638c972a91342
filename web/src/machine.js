// Python on Pyodide, which is put back as it was after each request. Node and the worker both use it.
const SCRATCH = ["/course", "/tmp", "/home/pyodide"];

/** The library is a line of JSON, {path: size}, and then those files, all gzipped. */
async function unzipped(stream) {
  const bytes = new Uint8Array(await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

function write(FS, files, options) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, bytes] of files) FS.writeFile(path, bytes, options);
}

/** Yield all that is in a folder, the innermost first, each with whether it is a folder. */
function* walk(FS, folder) {
  for (const name of FS.readdir(folder).slice(2)) {
    const path = `${folder}/${name}`.replace("//", "/");
    if (path === "/dev" || path === "/proc") continue;
    const isFolder = FS.isDir(FS.lstat(path).mode);
    if (isFolder) yield* walk(FS, path);
    yield [path, isFolder];
  }
}

/** Return a function that undoes all that Python does from now on: to its memory, and to files. */
function saved({ FS, _module: wasm }, course) {
  const [memory, open] = [wasm.HEAPU8.slice(), [...FS.streams]];
  for (const [path] of [...walk(FS, "/"), ["/"]]) {
    if (!SCRATCH.some((folder) => path.startsWith(folder))) FS.chmod(path, 0o555);
  }
  return () => {
    wasm.HEAPU8.set(memory);
    for (const stream of FS.streams) if (stream && !open.includes(stream)) FS.close(stream);
    FS.chdir("/course");
    FS.ignorePermissions = true;
    for (const [path, isFolder] of SCRATCH.flatMap((folder) => [...walk(FS, folder)])) {
      if (isFolder) FS.rmdir(path);
      else FS.unlink(path);
    }
    write(FS, course);
    FS.ignorePermissions = false;
  };
}

/** `print` gets the stream's name and its text. Call `restore` between one `ask` and the next. */
export async function boot(loadPyodide, indexURL, library, print, env = {}) {
  const [python, files] = await Promise.all([
    // With no globals, a script cannot reach the browser, and so cannot reach the network.
    loadPyodide({ indexURL, packageBaseUrl: indexURL, jsglobals: {}, env: { ...env, PYTHONDONTWRITEBYTECODE: "1" } }),
    library.then(unzipped),
  ]);
  const isCourse = ([path]) => path.startsWith("/course/");
  const course = files.filter(isCourse);
  write(python.FS, course);
  write(
    python.FS,
    files.filter((file) => !isCourse(file)),
    { canOwn: true },
  );
  const writer = (name, decoder = new TextDecoder()) => ({
    write(bytes) {
      print(name, decoder.decode(bytes, { stream: true }));
      return bytes.length;
    },
  });
  python.setStdout(writer("stdout"));
  python.setStderr(writer("stderr"));
  python.setStdin({ stdin: () => null });
  // Only strings cross over from here on: a proxy would point into memory that is put back.
  const answer = python.runPython("import tab; tab.prepare(); tab.answer");
  return { ask: (request) => JSON.parse(answer(JSON.stringify(request))), restore: saved(python, course) };
}
