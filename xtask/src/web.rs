//! The `web` task, which builds the web page as a folder of static files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace::{cargo, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// An HTML tag that marks an `index.html` as written by this task. If the output folder is not empty, the task
/// overwrites it only if the folder's `index.html` contains this tag.
const MARK: &str = r#"<meta name="generator" content="cargo xtask web">"#;

#[derive(clap::Args)]
pub struct Options {
    /// The folder to write the page to [default: target/page]
    dir: Option<PathBuf>,
    /// The folder of a Rust toolchain that has the WebAssembly target, for use if the current toolchain lacks that
    /// target
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let out = options.dir.clone().unwrap_or(root().join("target/page"));
    let is_empty = fs::read_dir(&out).map_or(!out.exists(), |mut entries| entries.next().is_none());
    ensure!(
        is_empty
            || fs::read_to_string(out.join("index.html")).is_ok_and(|index| index.contains(MARK)),
        "{} contains files that this task did not write; name a new or empty folder",
        out.display()
    );

    let page = root().join("crates/web/page");
    let build = root().join("target/web");
    let module = compile(options.toolchain.as_deref(), &build)?;
    let glue = build.join("glue");
    let scripts = build.join("scripts");
    let bindgen = "run --quiet --package=xtask --bin=bindgen --features=wasm-bindgen-cli-support";
    succeed(
        cargo().args(bindgen.split(' ')).args([&module, &glue]),
        "cannot write the JavaScript glue",
    )?;

    let npm = || Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    if !page.join("node_modules/typescript").exists() {
        let install = ["ci", "--omit=dev", "--no-audit", "--no-fund", "--silent"];
        succeed(
            npm().args(install).current_dir(&page),
            "cannot install TypeScript; the page needs Node.js 20 and npm",
        )?;
    }
    if scripts.exists() {
        fs::remove_dir_all(&scripts)?;
    }
    succeed(
        npm().args(["run", "--silent", "build"]).current_dir(&page),
        "cannot compile the TypeScript",
    )?;

    fs::create_dir_all(&out).with_context(|| format!("cannot make {}", out.display()))?;
    let mut bytes = 0;
    for folder in [page.join("static"), glue, scripts] {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if let Some(name) = path.file_name().filter(|_| path.extension() != Some("ts".as_ref()))
            {
                bytes += fs::copy(&path, out.join(name))
                    .with_context(|| format!("cannot write to {}", out.display()))?;
            }
        }
    }
    let folder = out.to_string_lossy();
    println!(
        "Wrote {} kB to {folder}. Any file server can host it. To view it here:\n",
        bytes / 1000
    );
    // Suggest a Node.js server rather than Python's `http.server`. On Windows, Python's server takes MIME types from
    // the registry, which often lists `.js` as plain text. A browser then refuses to run the page's scripts.
    println!(
        "    npx --yes http-server@14 {} -a 127.0.0.1 -p 8000 -c-1\n",
        shlex::try_quote(&folder)?
    );
    println!("and open http://127.0.0.1:8000");
    Ok(())
}

/// Compiles the solver to WebAssembly, and returns the path of the `.wasm` file. Cargo uses `build` as its target
/// folder. That folder is separate from the usual target folder, because `toolchain` may contain a different compiler.
fn compile(toolchain: Option<&Path>, build: &Path) -> Result<PathBuf> {
    let mut command = cargo();
    if let Some(toolchain) = toolchain {
        let bin = std::path::absolute(toolchain)?.join("bin");
        command = Command::new(bin.join("cargo"));
        command.env("RUSTC", bin.join("rustc")).current_dir(root());
    }
    command.args([
        "rustc",
        "--package=game-web",
        "--crate-type=cdylib",
        "--profile=web",
        "--target",
        TARGET,
    ]);
    // The search is recursive, so give it the same 8 MiB of stack as a native program.
    command.arg("--target-dir").arg(build).args(["--", "-Clink-arg=-zstack-size=8388608"]);
    // An inlining threshold below the default keeps the page's download size under 2 MB, with no measurable loss of
    // speed.
    command.arg("-Cllvm-args=-inline-threshold=90");
    let help = format!(
        "cannot build the solver; if the target is missing, run `rustup target add {TARGET}`"
    );
    succeed(&mut command, &help)?;
    Ok(build.join(TARGET).join("web/web.wasm"))
}

fn succeed(command: &mut Command, failure: &str) -> Result<()> {
    ensure!(command.status().context(failure.to_owned())?.success(), "{failure}");
    Ok(())
}
