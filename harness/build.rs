fn main() {
    // The program holds this folder, and rustc alone would miss a file that is added to it.
    println!("cargo::rerun-if-changed=scenarios");
}
