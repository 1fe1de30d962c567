//! Finding a user's picture files and decoding them.

mod decode;
mod pixmap;
mod search;
mod transparency;

pub(super) use decode::decode_file;
pub(super) use search::TextureSearch;
pub(super) use transparency::{cut_out_sprite, make_wall_opaque};
