//! `muscleman new`.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use muscleman_level::printable;
use muscleman_play::capitalized;

use crate::outcome::{Failure, Outcome, Status};

/// Each file of a new package, with its text.
const TEMPLATE: [(&str, &str); 10] = [
    ("Cargo.toml", include_str!("../template/Cargo.toml.in")),
    ("README.md", include_str!("../template/README.md")),
    (
        "assets/theme.ron",
        include_str!("../template/assets/theme.ron"),
    ),
    ("build.rs", include_str!("../template/build.rs")),
    ("build-site", include_str!("../template/build-site")),
    ("src/main.rs", include_str!("../template/src/main.rs")),
    (
        "levels/1-first-slide.ron",
        include_str!("../template/levels/1-first-slide.ron"),
    ),
    (
        "levels/2-a-wall-to-stop-at.ron",
        include_str!("../template/levels/2-a-wall-to-stop-at.ron"),
    ),
    (".gitignore", include_str!("../template/gitignore")),
    (
        ".github/workflows/publish.yml",
        include_str!("../template/workflow.yml"),
    ),
];

/// Package names that Cargo refuses for a program, or that would hide one of its dependencies.
const TAKEN_NAMES: &str = "build deps examples incremental test std core alloc insta muscleman";

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  muscleman new my-game --git URL
  muscleman new my-game --path CHECKOUT/crates/muscleman

No file is overwritten.")]
pub struct Args {
    /// The folder to make. Its last part is the name of the package and the id of the game
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    #[command(flatten)]
    source: Source,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Source {
    /// Depend on Muscleman by the URL of its repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Depend on it by the folder of the crate `muscleman`
    #[arg(long, value_name = "FOLDER")]
    path: Option<PathBuf>,
}

impl Source {
    /// The dependency's source, as a key and a value of Cargo's manifest. A JSON string is a valid TOML
    /// string too.
    fn in_manifest(&self) -> Outcome<String> {
        let Some(folder) = &self.path else {
            return Ok(format!("git = {}", serde_json::to_string(&self.git)?));
        };
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        if !manifest.lines().any(|line| line == r#"name = "muscleman""#) {
            let advice = "in a checkout, that is crates/muscleman";
            return Err(Failure::new(format_args!(
                "--path: {} is not the folder of the crate `muscleman`; {advice}",
                folder.display()
            )));
        }
        Ok(format!(
            "path = {}",
            serde_json::to_string(&std::path::absolute(folder)?)?
        ))
    }
}

pub fn main(args: &Args) -> Outcome {
    let (id, source) = (id_of(&args.folder)?, args.source.in_manifest()?);
    let title = capitalized(id.replace(['-', '_'], " "));
    let files = TEMPLATE.map(|(name, text)| (args.folder.join(name), text));
    if let Some((taken, _)) = files
        .iter()
        .find(|(file, _)| file.symlink_metadata().is_ok())
    {
        return Err(Failure::new(format_args!(
            "{} is there already, so nothing is made",
            taken.display()
        )));
    }
    for (file, text) in files {
        let text = (text.replace("GAME_TITLE", &title).replace("GAME_ID", id))
            .replace("RUST_VERSION", env!("CARGO_PKG_RUST_VERSION"))
            .replace("MUSCLEMAN_SOURCE", &source);
        write_new(&file, &text)
            .map_err(|error| Failure::new(format_args!("{}: {error}", file.display())))?;
    }
    let folder = args.folder.to_string_lossy();
    writeln!(
        io::stdout(),
        "Made {title} in {}. To play it, go there and type `cargo run`.",
        printable(&folder)
    )?;
    Ok(Status::Done)
}

fn id_of(folder: &Path) -> Outcome<&str> {
    let name = folder
        .file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default();
    let is_allowed =
        |sign: char| sign.is_ascii_lowercase() || sign.is_ascii_digit() || "-_".contains(sign);
    if !name.starts_with(|sign: char| sign.is_ascii_lowercase()) || !name.chars().all(is_allowed) {
        let rule =
            "a name has small letters, digits, - and _, and starts with a letter, as in my-game";
        Err(Failure::new(format_args!("{}: {rule}", folder.display())))
    } else if TAKEN_NAMES.split(' ').any(|taken| taken == name) || name.starts_with("muscleman_") {
        Err(Failure::new(format_args!(
            "a package can't be called `{name}`; choose another name"
        )))
    } else {
        Ok(name)
    }
}

fn write_new(file: &Path, text: &str) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(file)?.write_all(text.as_bytes())
}
