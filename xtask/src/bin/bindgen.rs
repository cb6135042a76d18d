//! Runs `wasm-bindgen` on a WebAssembly module, and writes the result and its JavaScript glue to a folder.
//!
//! The tool's version must match the `wasm-bindgen` macros in the module. Building it here lets `Cargo.lock` keep the
//! two in step.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &std::env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("give the module and the folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("solver").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
