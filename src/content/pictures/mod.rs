//! Finding a user's picture files, and decoding those and the store's.

mod decode;
mod own;
pub(super) mod painting;
mod pixmap;
mod relief;
mod screenshot;
mod search;
#[cfg(test)]
mod tests;
mod transparency;

pub(super) use decode::{count_texels, decode_file};
pub(super) use own::{OwnPicture, stand_in};
pub(super) use relief::{ReliefReader, check_grid, relief_paths};
pub(crate) use screenshot::read_screenshot;
pub(super) use search::TextureSearch;
pub(super) use transparency::{cut_out_sprite, key_out_screen_colour, make_wall_opaque};
