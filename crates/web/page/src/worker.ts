// The web worker that runs the solver. The first message to the worker is the compiled WebAssembly module,
// and each later message is a request.

import { ask, initSync } from "./solver.js";

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
  if (typeof data === "string") postMessage(ask(data));
  else initSync({ module: data });
});
