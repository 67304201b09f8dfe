//! Builds what the features ask for.

#[cfg(feature = "font")]
#[path = "build/font_file.rs"]
mod font_file;

fn main() {
    println!("cargo::rerun-if-changed=art/font.txt");
    #[cfg(feature = "font")]
    font_file::write().expect("the art makes a font");
}
