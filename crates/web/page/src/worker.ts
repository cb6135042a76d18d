// The solver's thread. Its first message is the compiled module, and each later one a request.

import { ask, initSync } from "./solver.js";

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
  if (typeof data === "string") postMessage(ask(data));
  else initSync({ module: data });
});
