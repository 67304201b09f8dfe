//! The macro behind `muscleman::levels!`.

use std::{env, error::Error, path::Path};

use proc_macro::TokenStream;
use walkdir::{DirEntry, WalkDir};

/// Each file in a folder of your package, but for hidden ones, as a `&[(&str, &[u8])]` of its path within the folder and
/// its bytes.
#[proc_macro]
pub fn files_in(folder: TokenStream) -> TokenStream {
    let folder = folder.to_string();
    let code = list(folder.trim_matches('"')).unwrap_or_else(|error| {
        format!(
            "compile_error!({:?})",
            format!("can't embed the folder {folder}: {error}")
        )
    });
    code.parse().expect("every path is written as a literal")
}

fn list(folder: &str) -> Result<String, Box<dyn Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join(folder);
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(&root).follow_links(true).sort_by_file_name();
    let mut files = String::new();
    for entry in walk.into_iter().filter_entry(is_visible) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry
                .path()
                .to_str()
                .ok_or("the name of a file is not Unicode")?;
            let parts = entry.path().strip_prefix(&root)?.iter();
            let name = Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/");
            files += &format!("({name:?}, include_bytes!({path:?}) as &[u8]),");
        }
    }
    Ok(format!("&[{files}]"))
}
