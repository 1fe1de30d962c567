//! Bytes to text, however the editor saved them.

use encoding_rs::{EUC_KR, Encoding};

/// How much guessing it took to read some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    /// Valid UTF-8, or valid in the encoding that a byte order mark names.
    Certain,
    /// Not UTF-8, but valid as Korean Windows saves text.
    Cp949,
    /// Some bytes fit no encoding and became U+FFFD.
    Lossy,
}

pub(super) fn decode(bytes: Vec<u8>) -> (String, Reading) {
    match Encoding::for_bom(&bytes) {
        Some((encoding, mark_length)) => {
            let (text, lossy) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
            (text.into_owned(), if lossy { Reading::Lossy } else { Reading::Certain })
        }
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, Reading::Certain),
            Err(error) => guess(error.as_bytes()),
        },
    }
}

fn guess(bytes: &[u8]) -> (String, Reading) {
    // The web's EUC-KR, which this crate implements, is Windows code page 949.
    match EUC_KR.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => (text.into_owned(), Reading::Cp949),
        None => (String::from_utf8_lossy(bytes).into_owned(), Reading::Lossy),
    }
}
