//! Carries a skin's choice of C64 colours to what the converter's palette does not reach.

use crate::cast::{C64Wishes, Cast};
use crate::color::{C64, Rgb};
use crate::picture::Picture;

/// Pages, the title and tiles on a given paper each take the nearest colour. So they
/// get the chosen one in the place of their own.
pub fn apply(cast: &mut Cast) {
    let colors = &mut cast.colors;
    for color in [&mut colors.background, &mut colors.text, &mut colors.accent] {
        *color = chosen(*color, &cast.c64);
    }
    cast.title = picture(&cast.title, &cast.c64);
    if cast.paper.is_some() {
        for piece in &mut cast.pieces {
            piece.picture = picture(&piece.picture, &cast.c64);
            piece.small = piece.small.as_ref().map(|it| picture(it, &cast.c64));
        }
        cast.c64.colors.clear();
    }
}

pub fn picture(picture: &Picture, wishes: &C64Wishes) -> Picture {
    picture.recolored(|rgb| chosen(rgb, wishes))
}

fn chosen(rgb: Rgb, wishes: &C64Wishes) -> Rgb {
    let number = wishes.colors.get(&rgb);
    number.map_or(rgb, |&number| C64[usize::from(number)].1)
}
