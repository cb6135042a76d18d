// Sends requests to the web worker that runs the solver. A running search cannot be interrupted, so the only
// way to stop a search is to terminate the worker. The next request then starts a new worker.

import type { Fields, Refusal, Replies } from "./replies.js";

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.cause);
  }
}

export class Stopped extends Error {}

interface Pending {
  resolve: (reply: string) => void;
  reject: (error: Error) => void;
}

function notLoaded(files: string): Error {
  return new Error(
    `the solver could not be loaded. Check the connection and reload; if you host this page, make sure that ${files} in the same folder as the page`,
  );
}

async function load(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await (await fetch("solver_bg.wasm")).arrayBuffer());
  } catch {
    throw notLoaded("solver_bg.wasm is");
  }
}

const module: Promise<WebAssembly.Module> = load();

/** Dispatches a `nodes` event whenever the running search reports its node count. */
export const progress: EventTarget = new EventTarget();

const pending: Pending[] = [];
/**
 * A cache that lets a view be redrawn without repeating a search. It maps each kind of request to the latest
 * `[request, reply]` of that kind.
 */
const kept = new Map<string, [string, unknown]>();
let worker: Worker | undefined;

function start(compiled: WebAssembly.Module): Worker {
  const started = new Worker("worker.js", { type: "module" });
  started.onmessage = ({ data }: MessageEvent<string | number>): void => {
    if (typeof data === "string") pending.shift()?.resolve(data);
    else progress.dispatchEvent(new CustomEvent("nodes", { detail: data }));
  };
  started.onerror = (event: Event): void => {
    // If the worker's scripts fail to load, the event is a plain `Event` with no message.
    const hasRun = event instanceof ErrorEvent && event.message;
    const cause = hasRun && new Error(`the solver failed, perhaps for lack of memory (${event.message})`);
    stop(cause || notLoaded("worker.js and solver.js are"));
  };
  started.postMessage(compiled);
  return started;
}

/** Terminates the worker if it is busy, and rejects all pending requests with `error`. */
export function stop(error: Error = new Stopped()): void {
  if (pending.length === 0) return;
  if (worker) {
    worker.onmessage = null;
    worker.terminate();
  }
  worker = undefined;
  for (const request of pending.splice(0)) request.reject(error);
}

function send(request: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const own: Pending = { resolve, reject };
    pending.push(own);
    module.then((compiled) => {
      if (!pending.includes(own)) return;
      worker ??= start(compiled);
      worker.postMessage(request);
    }, stop);
  });
}

export async function ask<K extends keyof Replies>(kind: K, fields: Fields): Promise<Replies[K]> {
  const request = JSON.stringify({ ...fields, ask: kind });
  const [last, lastReply] = kept.get(kind) ?? [];
  const reply: Replies[K] & { refusal?: Refusal } =
    request === last ? lastReply : JSON.parse(await send(request));
  kept.set(kind, [request, reply]);
  if (reply.refusal) throw new Refused(reply.refusal);
  return reply;
}
