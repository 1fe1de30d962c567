//! Finding a user's picture files and decoding them.

mod decode;
mod pixmap;
mod screenshot;
mod search;
mod transparency;

pub(super) use decode::{count_texels, decode_file};
pub(crate) use screenshot::read_screenshot;
pub(super) use search::TextureSearch;
pub(super) use transparency::{cut_out_sprite, key_out_screen_colour, make_wall_opaque};
