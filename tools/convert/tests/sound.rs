//! The last digit of a seed says what kind of sound it is.

use bytecell_convert::sound::{NoteList, Wave};

fn of_kind(kind: u64) -> impl Iterator<Item = NoteList> {
    (1..=20).map(move |number| NoteList::from_seed(number * 4_321_700 + kind))
}

#[test]
fn sounds_keep_their_character() {
    let [laser, jump, push] = [1, 5, 7];
    let slides = |list: &NoteList| list.notes[0].slide;
    assert!(of_kind(laser).all(|list| slides(&list) < 0));
    assert!(of_kind(push).any(|list| list.notes[0].wave == Wave::Noise));
    assert!(of_kind(jump).all(|list| slides(&list) > 0));
}

#[test]
fn every_kind_is_short_enough_to_store_and_can_be_played() {
    for list in (0..10).flat_map(of_kind) {
        assert!((1..=10).contains(&list.notes.len()));
        assert!(
            list.notes
                .iter()
                .all(|note| note.frames != 0 && note.frequency < 3848)
        );
    }
}
