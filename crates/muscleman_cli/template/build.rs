//! Has a new level file embedded, which Cargo would not notice.

fn main() {
    println!("cargo::rerun-if-changed=levels");
}
