//! The `dist` task, which builds an archive of the programs and their manuals for people who do not have Rust.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use walkdir::WalkDir;

use crate::workspace::{GAMES, Programs, root};

/// The programs that are not games.
const TOOLS: [&str; 2] = ["proof-check", "any-game"];
/// Folders of example files. The archive includes them because the manuals refer to them.
const EXAMPLES: [&str; 2] = ["crates/any-game/examples", "crates/python/examples"];

pub fn run(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let names: Vec<&str> = GAMES.into_iter().chain(TOOLS).collect();
    let packages: Vec<String> = names.iter().map(|name| format!("--package={name}")).collect();
    let programs = Programs::build(&packages)?;

    let top = format!("game-solvers-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    // Write to a temporary name, so that an incomplete archive never has the final name.
    let draft = folder.join(format!("{top}.part"));
    let file = File::create(&draft).with_context(|| format!("cannot write {}", draft.display()))?;
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    for name in names {
        archive
            .append_path_with_name(programs.path(name), format!("{top}/bin/{name}{EXE_SUFFIX}"))?;
    }
    // Each file keeps its path within the checkout, so that the links between the manuals work.
    for path in documents()? {
        archive
            .append_path_with_name(root().join(&path), Path::new(&top).join(&path))
            .with_context(|| format!("cannot add {}", path.display()))?;
    }
    archive.into_inner()?.finish()?;

    let path = folder.join(format!("{top}.tar.gz"));
    fs::rename(draft, &path)?;
    println!("{}", path.display());
    Ok(())
}

/// Returns the files to put in the archive besides the programs: the manuals and their pictures, the examples, and each
/// contest's sample input and output. The paths are relative to the checkout.
fn documents() -> Result<Vec<PathBuf>> {
    let mut paths = vec![PathBuf::from("README.md"), PathBuf::from("xtask/README.md")];
    for game in GAMES {
        paths.extend(["in", "out"].map(|ending| format!("testdata/{game}/sample.{ending}").into()));
    }
    let is_one_of = |path: &Path, endings: &[&str]| {
        path.extension().is_some_and(|ending| endings.iter().any(|&wanted| ending == wanted))
    };
    for entry in WalkDir::new(root().join("crates")).max_depth(3).sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix(root())?;
        let is_manual = entry.depth() <= 2 && is_one_of(path, &["md", "svg", "png"]);
        let is_example = EXAMPLES.iter().any(|folder| path.starts_with(folder));
        if entry.file_type().is_file() && (is_manual || is_example) {
            paths.push(path.into());
        }
    }
    Ok(paths)
}
