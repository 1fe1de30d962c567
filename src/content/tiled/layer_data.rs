//! The tiles of a layer, in any of the encodings that Tiled offers.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use miniz_oxide::deflate::compress_to_vec_zlib;
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

use super::document::{Data, Layer};
use crate::source::quoted;

const MAX_UNPACKED: usize = 256 * 256;

/// A tile's number without the four bits that flip and turn it, which mean nothing in a level.
pub(super) fn unflipped(gid: u32) -> u32 {
    gid & 0x0fff_ffff
}

/// Gives a layer its tiles. Those of a large one are packed, to keep its file within the limit.
pub(super) fn encode(gids: &[u32], layer: &mut Value) {
    if gids.len() <= MAX_UNPACKED {
        layer["data"] = gids.into();
        return;
    }
    let bytes = Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes()));
    (layer["encoding"], layer["compression"]) = ("base64".into(), "zlib".into());
    layer["data"] = STANDARD.encode(compress_to_vec_zlib(&bytes, 6)).into();
}

/// Returns exactly `count` numbers, or what is wrong.
pub(super) fn decode(data: &Data, layer: &Layer, count: usize) -> Result<Vec<u32>, String> {
    let numbers = match (data, &*layer.encoding) {
        (Data::Numbers(numbers), _) => numbers.clone(),
        (Data::Text(text), "csv") => {
            let number = |it: &str| {
                it.trim().parse().map_err(|_| format!("{} is no tile", quoted(it.trim())))
            };
            text.split(',').take(count + 1).map(number).collect::<Result<_, _>>()?
        }
        (Data::Text(text), "base64") => {
            let text: String = text.split_ascii_whitespace().collect();
            let packed =
                STANDARD.decode(text).map_err(|cause| format!("its base64 is damaged: {cause}"))?;
            let bytes = unpack(&packed, &layer.compression, 4 * count as u64 + 4)
                .map_err(|cause| format!("it cannot be unpacked: {cause}"))?;
            bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect()
        }
        (_, other) => return Err(format!("{} is not an encoding", quoted(other))),
    };
    match numbers.len() == count {
        true => Ok(numbers),
        false => Err(format!("it does not have the {count} tiles that its size gives")),
    }
}

fn unpack(packed: &[u8], compression: &str, most: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        other => return Err(io::Error::other(format!("{} is not a compression", quoted(other)))),
    };
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes).map(|_| bytes)
}
