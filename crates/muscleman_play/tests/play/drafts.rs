//! Unsaved work, through several windows, reloads and files of one name.

use muscleman_play::Source;

use super::{
    editor_session::{Desk, TYPED},
    *,
};

const OTHER: &str = "Level(map: [\"@ $.#\"])\n";

impl Desk {
    /// Leaves the editor and the program, and gives the draft's text.
    fn close(mut self) -> String {
        self.session.tick(&mut self.front.play);
        self.session.suspend(&mut self.front.play);
        let text = self.text();
        self.front.leave();
        text
    }

    fn open(&mut self, source: Source) {
        self.session.open(&mut self.front.play, source).unwrap();
    }
}

/// Paints a nut in a window of its own, and gives the draft's text.
fn draw(home: &Home, name: Option<&str>, x: i32) -> String {
    let mut desk = Desk::at(home, name);
    desk.paint(x, Kind::Nut);
    desk.close()
}

/// The text of each draft that Open lists as unsaved, in order.
fn listed(home: &Home) -> Vec<String> {
    let mut desk = Desk::at(home, Some("unrelated.ron"));
    let sources = desk.session.unsaved(&desk.front.play);
    let mut texts = Vec::from_iter(sources.into_iter().map(|source| {
        desk.open(source);
        desk.text()
    }));
    texts.sort();
    texts
}

#[test]
fn an_idle_editor_leaves_the_work_of_another_alone() {
    let home = Home::with(&[("a.ron", TYPED)]);
    for x in [2, 1] {
        // The second time, the idle one holds the first piece of work.
        let idle = Desk::at(&home, Some("a.ron"));
        let work = draw(&home, Some("a.ron"), x);
        idle.close();
        assert_eq!(listed(&home), [work]);
    }
}

#[test]
fn saving_or_undoing_removes_no_work_but_ones_own() {
    for saves in [true, false] {
        let home = Home::with(&[("a.ron", TYPED)]);
        let mut desk = Desk::at(&home, Some("a.ron"));
        let work = draw(&home, Some("a.ron"), 2);
        desk.paint(1, Kind::Hammer);
        if saves {
            desk.save(None, false).unwrap();
        } else {
            desk.session.revisions().undo();
        }
        desk.close();
        assert_eq!(listed(&home), [work]);
    }
}

#[test]
fn two_editors_on_one_level_both_keep_their_work() {
    let home = Home::with(&[("a.ron", TYPED)]);
    draw(&home, Some("a.ron"), 3);
    let mut second = Desk::at(&home, Some("a.ron"));
    let first = draw(&home, Some("a.ron"), 2);
    second.paint(1, Kind::Nut);
    second.paint(0, Kind::Nut);
    let second = second.close();
    assert_eq!(listed(&home), [first, second]);
}

#[test]
fn undo_after_a_reload_does_not_blank_a_level_that_was_never_saved() {
    for name in [None, Some("missing.ron"), Some("empty.ron"), Some("a.xsb")] {
        let home = Home::with(&[("empty.ron", ""), ("a.xsb", PACK)]);
        let work = draw(&home, name, 3);
        let mut desk = Desk::at(&home, name);
        assert!(!desk.session.revisions().undo(), "{name:?}");
        assert!(desk.session.is_modified());
        assert_eq!(desk.close(), work);
        assert_eq!(listed(&home), [work]);
    }
}

#[test]
fn work_that_came_back_outlasts_an_undo_and_goes_when_it_is_discarded() {
    let home = Home::with(&[("a.ron", TYPED)]);
    let work = draw(&home, Some("a.ron"), 2);
    let mut desk = Desk::at(&home, Some("a.ron"));
    desk.session.revisions().undo();
    assert_eq!(desk.close(), TYPED);
    assert_eq!(listed(&home), [work]);

    let mut desk = Desk::at(&home, Some("a.ron"));
    desk.session.revert(&mut desk.front.play).unwrap();
    desk.close();
    assert_eq!(listed(&home), [""; 0]);
}

#[test]
fn another_file_of_the_same_name_opens_as_itself_and_the_work_is_kept() {
    for (name, first, other) in [("a.ron", TYPED, OTHER), ("a.xsb", PACK, "#@ $.#")] {
        let home = Home::with(&[(name, first)]);
        let work = draw(&home, Some(name), 2);
        home.write(name, other);
        let desk = Desk::at(&home, Some(name));
        assert!(!desk.session.is_modified() && desk.text().contains("@ $."));
        desk.close();

        let other_work = draw(&home, Some(name), 2);
        let mut both = [work.clone(), other_work];
        both.sort();
        assert_eq!(listed(&home), both);
        home.write(name, first);
        assert_eq!(Desk::at(&home, Some(name)).text(), work);
    }
}

/// As in a browser, where a file that was opened is gone after a reload.
#[test]
fn so_does_one_that_arrives_while_the_work_is_open() {
    let home = Home::with(&[("a.ron", TYPED)]);
    let work = draw(&home, Some("a.ron"), 2);
    fs::remove_file(home.path("a.ron")).unwrap();
    let mut desk = Desk::at(&home, None);
    let source = desk.session.source().clone();
    home.write("a.ron", OTHER);
    desk.open(source);
    assert_eq!(desk.text(), OTHER);

    let unsaved = desk.session.unsaved(&desk.front.play);
    assert_eq!(unsaved.len(), 1);
    desk.open(unsaved[0].clone());
    assert_eq!(desk.text(), work);
    desk.save(Some(home.path("b.ron")), false).unwrap();
    desk.close();
    assert_eq!(listed(&home), [""; 0]);
}

#[test]
fn work_comes_back_as_a_conflict_if_its_file_has_changed_but_not_in_its_board() {
    let home = Home::with(&[("a.ron", TYPED)]);
    let work = draw(&home, Some("a.ron"), 2);
    home.write("a.ron", &TYPED.replace("map", "title: \"New\", map"));
    let desk = Desk::at(&home, Some("a.ron"));
    assert!(desk.session.is_outdated());
    assert_eq!(desk.text(), work);
}

#[test]
fn work_is_kept_beside_a_file_of_work_that_cannot_be_read() {
    let home = Home::with(&[("a.ron", TYPED)]);
    draw(&home, Some("a.ron"), 2);
    let file = home.files("data/drafts").remove(0);
    fs::write(&file, "Unsaved(").unwrap();
    let work = draw(&home, Some("a.ron"), 1);
    assert_eq!(listed(&home), [work]);
    assert_eq!(fs::read_to_string(file).unwrap(), "Unsaved(");
}

#[test]
fn the_editor_opens_what_was_open_with_its_locks() {
    let home = Home::with(&[("a.ron", TYPED), ("b.ron", OTHER)]);
    draw(&home, Some("a.ron"), 2);
    let mut desk = Desk::at(&home, Some("b.ron"));
    let cell = Pos::new(1, 0);
    desk.session
        .revisions()
        .edit(|draft| draft.lock([cell], true));
    desk.close();
    let desk = Desk::at(&home, None);
    assert_eq!(desk.text(), OTHER);
    assert_eq!(Vec::from_iter(desk.session.draft().locked()), [&cell]);
    assert!(
        Desk::at(&home, Some("a.ron"))
            .session
            .draft()
            .locked()
            .is_empty()
    );
}
