//! Builds the TrueType file of the pixel font, if the feature `font` is on.

#[cfg(feature = "font")]
#[path = "build/font_file.rs"]
mod font_file;

fn main() {
    println!("cargo::rerun-if-changed=art/font.txt");
    #[cfg(feature = "font")]
    font_file::write().expect("the art makes a font");
}
