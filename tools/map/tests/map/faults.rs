//! Each fault gives its place, and leaves no output.

use crate::Desk;

#[track_caller]
fn assert_starts(error: &str, expected: &str) {
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn faults_in_a_text_map() {
    for (text, expected) in [
        (
            "www\nww\n",
            "map.txt:2:3: this row has 2 cells, but the first has 3",
        ),
        ("www\nwwww\n", "map.txt:2:4: this row has 4 cells"),
        ("www\n\nwww\n", "map.txt:2:1: this row has 0 cells"),
        ("www\nwxw\n", "map.txt:2:2: unknown letter 'x'"),
        (
            "wbgrszuva\n",
            "map.txt:1:9: unknown letter 'a': a map has at most eight terrain types",
        ),
        ("w\u{1b}\n", "map.txt:1:2: unknown letter '\\u{1b}'"),
        ("\n\n", "map.txt: the map has no cells"),
        (
            &"w".repeat(65536),
            "map.txt:1: the map is 65536 by 1, but the limit is 65535",
        ),
    ] {
        let desk = Desk::with(&[("map.txt", text.as_bytes())]);
        assert_starts(
            &desk
                .encode("map.txt", "runs.bin", Some("mask.bin"))
                .unwrap_err(),
            expected,
        );
        assert_eq!(desk.count(), 1);
    }
}

#[test]
fn faults_in_runs_and_masks() {
    for (runs, height, mask, expected) in [
        (
            &[3u8, 34][..],
            Some(2),
            &[0u8, 0][..],
            "runs.bin: the runs overfill the map from run 2 (offset 1)",
        ),
        (
            &[3],
            None,
            &[0, 0],
            "runs.bin: the runs underfill the map, ending before row 2, column 2",
        ),
        (
            &[2],
            Some(2),
            &[0, 0],
            "runs.bin: the runs underfill the map, ending before row 2, column 1",
        ),
        (&[], None, &[], "runs.bin: the map has no cells"),
        (
            &[5],
            None,
            &[0],
            "mask.bin: the mask has 1 bytes, but the map needs 2 (2 rows of 1): row 2 is cut short",
        ),
        (
            &[5],
            None,
            &[0; 3],
            "mask.bin: the mask has 3 bytes, but the map needs 2 (2 rows of 1): it goes on at offset 2",
        ),
        (
            &[5],
            None,
            &[0, 8],
            "mask.bin: the mask blocks row 2, column 4, but the map is 3 wide",
        ),
    ] {
        let desk = Desk::with(&[("runs.bin", runs), ("mask.bin", mask)]);
        assert_starts(
            &desk
                .decode("runs.bin", (3, height), Some("mask.bin"), "map.txt")
                .unwrap_err(),
            expected,
        );
        assert_eq!(desk.count(), 2);
    }
}

#[test]
fn faults_in_decimal_files() {
    const RUNS: &str = "2 0 2\n255 255 1\n";
    for (runs, mask, expected) in [
        (
            "2 0 2\n",
            "",
            "runs.txt:2: the file ends without the line `255 255 count`",
        ),
        (
            "2 0 2\n255 255 2\n",
            "",
            "runs.txt:2: the count is 2, but there are 1 runs",
        ),
        (
            "2 1 2\n",
            "",
            "runs.txt:1: the byte 2 is not a run of type 1 and length 3",
        ),
        ("2 8 2\n", "", "runs.txt:1: there is no type 8"),
        ("2 0 2a\n", "", "runs.txt:1: \"2a\" is not a decimal number"),
        (
            RUNS,
            "3 2\n",
            "mask.txt:1: the blocker 3 2 is outside the map",
        ),
        (
            RUNS,
            "255 255\n255 255\n0 [0],\n1 [0],\n",
            "mask.txt:5: the file ends without row 2",
        ),
        (
            RUNS,
            "255 255\n255 255\n0 [0,0],\n",
            "mask.txt:3: expected row 0 of the mask, with 1 bytes",
        ),
        (
            RUNS,
            "1 2\n255 255\n255 255\n0 [0],\n1 [0],\n2 [0],\n",
            "mask.txt:1: the list and the mask disagree",
        ),
        (
            RUNS,
            "255 255\n255 255\n0 [0],\n1 [0],\n2 [1],\n",
            "mask.txt:5: the list and the mask disagree",
        ),
    ] {
        let desk = Desk::with(&[("runs.txt", runs.as_bytes()), ("mask.txt", mask.as_bytes())]);
        assert_starts(
            &desk
                .decode("runs.txt", (3, None), Some("mask.txt"), "map.txt")
                .unwrap_err(),
            expected,
        );
        assert_eq!(desk.count(), 2);
    }
}

#[test]
fn an_output_that_cannot_be_made_leaves_the_other_as_it_was() {
    let desk = Desk::with(&[
        ("map.txt", "W".repeat(251).as_bytes()),
        ("runs.bin", b"old"),
    ]);
    for (runs, mask, expected) in [
        (
            "runs.bin",
            "mask.txt",
            "mask.txt: the map has 251 blockers, but a decimal file holds at most 250",
        ),
        ("runs.bin", "./runs.bin", "./runs.bin: it is named twice"),
        ("map.txt", "mask.bin", "map.txt: it is named twice"),
    ] {
        assert_starts(
            &desk.encode("map.txt", runs, Some(mask)).unwrap_err(),
            expected,
        );
        assert_eq!((desk.count(), desk.text("runs.bin")), (2, "old".into()));
    }
}
