/* The C64's map, for a game that shows its levels through `bytecell_c64::Bitmap`. The bitmap takes
 * turns with the text screen and the sprites, and its colours replace the large character set. */
INCLUDE c64.ld

__bitmap = __screen;
__bitmap_colors = __large_characters;
