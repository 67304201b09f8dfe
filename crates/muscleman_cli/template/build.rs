//! Has a new level or asset embedded, which Cargo would not notice.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=assets");
}
