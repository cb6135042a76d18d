//! Runs `wasm-bindgen` on a WebAssembly module, and writes the result and its JavaScript glue to a folder.
//!
//! The version of the `wasm-bindgen` tool must match the version of the `wasm-bindgen` macros that the module was
//! compiled with. The tool is therefore built as part of this workspace, where `Cargo.lock` fixes both versions.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen MODULE.wasm OUTPUT_FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("solver").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
