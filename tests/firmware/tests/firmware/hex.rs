//! The Hex example on the PicoSystem.

use bytecell_firmware_tests::pico::Pico;
use bytecell_players::{Player, image, uf2};

const HEX_PICOSYSTEM: Player = image!("../../examples/hex/images/hex-picosystem");

/// How many cells show a white stone, and how many a black, by a pixel beside each middle.
fn stones(pico: &Pico) -> [usize; 2] {
    let pixel = |cell: usize| {
        let (x, y) = (cell % 9, cell / 9);
        pico.picture.pixels[(36 + 15 * y + 10) * 240 + 3 + 18 * x + 9 * y + 13]
    };
    let count =
        |is_stone: fn([u8; 3]) -> bool| (0..81).map(pixel).filter(|&it| is_stone(it)).count();
    [
        count(|[_, _, blue]| blue > 160),
        count(|[red, ..]| red < 100),
    ]
}

#[test]
fn the_computer_replies_and_both_stones_are_taken_back() {
    let mut pico = Pico::from_uf2(&uf2(HEX_PICOSYSTEM.load_address(), HEX_PICOSYSTEM.bytes()));
    pico.picture.save("hex-picosystem-title");
    pico.press("AY");
    assert_eq!(stones(&pico), [0, 0]);
    pico.press("AURA");
    pico.settle();
    pico.picture.save("hex-picosystem");
    assert!(pico.tones.len() > 3);
    let [white, black] = stones(&pico);
    assert!(white >= 1 && white == black, "{white} and {black}");
    pico.press("B");
    assert_eq!(stones(&pico), [white - 1; 2]);
}
