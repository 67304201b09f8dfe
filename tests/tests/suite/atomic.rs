//! Replacing files.

use std::fs;

use muscleman_sim::write_atomically;

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_to_a_file_that_is_not_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let [link, second, target, circle] = ["a", "b", "c", "d"].map(|it| folder.path().join(it));
    for (from, to) in [(&link, "b"), (&second, "c"), (&circle, "d")] {
        std::os::unix::fs::symlink(to, from).unwrap();
    }
    write_atomically(&link, "new").unwrap();
    assert!(link.is_symlink() && second.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), "new");
    assert!(write_atomically(&circle, "new").is_err() && circle.is_symlink());
}

#[test]
fn what_a_killed_writer_left_is_cleared_and_a_living_one_is_left_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ".muscleman-killed.tmp",
        ".muscleman-living.tmp",
        ".other.tmp",
    ]
    .map(|it| folder.path().join(it));
    files
        .iter()
        .for_each(|file| fs::write(file, "half").unwrap());
    let living = fs::File::open(&files[1]).unwrap();
    living.lock().unwrap();
    write_atomically(folder.path().join("game.ron"), "whole").unwrap();
    assert_eq!(files.map(|file| file.exists()), [false, true, true]);
}
