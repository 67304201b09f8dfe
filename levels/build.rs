//! Lists every `.ron` file under this folder for `src/lib.rs` to embed.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut files = Vec::new();
    find_levels(Path::new("."), "", &mut files)?;
    files.sort();
    let entries = files.iter().map(|file| {
        format!(
            "({file:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {file:?}))),\n"
        )
    });
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(
        out.join("files.rs"),
        format!("&[\n{}]", entries.collect::<String>()),
    )
}

fn find_levels(folder: &Path, prefix: &str, files: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name == "target" {
            continue;
        }
        if entry.path().is_dir() {
            find_levels(&entry.path(), &format!("{prefix}{name}/"), files)?;
        } else if name.ends_with(".ron") {
            files.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
