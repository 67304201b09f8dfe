//! Replacing files.

use std::fs;

use muscleman_sim::write_atomically;

#[cfg(unix)]
#[test]
fn a_link_is_written_through_even_to_a_file_that_is_not_there_yet() {
    let folder = tempfile::tempdir().unwrap();
    let [link, second, target, circle] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    for (from, to) in [(&link, "b"), (&second, "c"), (&circle, "d")] {
        std::os::unix::fs::symlink(to, from).unwrap();
    }
    write_atomically(&link, "new").unwrap();
    assert!(link.is_symlink() && second.is_symlink());
    assert_eq!(fs::read_to_string(target).unwrap(), "new");
    assert!(write_atomically(&circle, "new").is_err() && circle.is_symlink());
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_permissions_and_nothing_is_left_beside_it() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.ron");
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    write_atomically(&file, "new").unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
