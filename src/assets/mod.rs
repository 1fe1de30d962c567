//! Finding and decoding textures, on disk or embedded in the binary.

mod builtin;
mod decode;
mod pixmap;
mod search;
mod sounds;
mod transparency;

pub(crate) use builtin::{builtin_names, builtin_texture};
pub(crate) use decode::decode_file;
pub(crate) use search::TextureSearch;
pub(crate) use sounds::{builtin_sound, sound_names};
pub(crate) use transparency::{cut_out_sprite, make_wall_opaque};
