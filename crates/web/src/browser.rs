//! The WebAssembly interface: exports `ask` to the page's web worker, and imports a clock and a progress callback.

use std::sync::Arc;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::Host;

#[wasm_bindgen]
extern "C" {
    /// Returns the time in milliseconds. `Instant::now` cannot be used, because it panics on this target.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    #[wasm_bindgen(js_name = postMessage)]
    fn post_progress(nodes: f64);
}

#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    let host = Host {
        clock: || Duration::from_secs_f64(now() / 1000.0),
        watcher: Some(Arc::new(|progress, _| post_progress(progress.nodes as f64))),
    };
    crate::reply(request, &host).to_string()
}
