//! IDX, the format of MNIST and its relatives: a big-endian header, then unsigned bytes.

use crate::error::{Error, Result};
use crate::images::{PIXELS, SIDE};
use crate::numeric::rows::MAX_BYTE_CELLS;
use serde::Serialize;

pub const MAX_IMAGES: u32 = 250_000;
const _: () = assert!(MAX_IMAGES as u64 * PIXELS as u64 <= MAX_BYTE_CELLS);

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Header {
    /// Otherwise it holds labels.
    pub holds_images: bool,
    pub count: u32,
    /// Where the values start.
    pub offset: u32,
}

impl Header {
    /// Checks a file from its first 16 bytes and its length, so nothing large need be read.
    pub fn read(file: &str, start: &[u8], length: u64) -> Result<Self> {
        let file = file.to_string();
        let word =
            |index: usize| start.as_chunks().0.get(index).map(|&bytes| u32::from_be_bytes(bytes));
        let (holds_images, count) = match [0, 1, 2, 3].map(word) {
            [Some(0x801), Some(count), ..] => (false, count),
            [Some(0x803), Some(count), Some(height), Some(width)] => {
                if [height, width] != [SIDE as u32; 2] {
                    return Err(Error::IdxImageSize { file, width, height });
                }
                (true, count)
            }
            _ => return Err(Error::NotIdx { file }),
        };
        let (offset, each) = if holds_images { (16, PIXELS as u64) } else { (8, 1) };
        let expected = u64::from(offset) + u64::from(count) * each;
        if length != expected {
            return Err(Error::IdxDamaged { file, count, bytes: expected });
        }
        if !(1..=MAX_IMAGES).contains(&count) {
            return Err(Error::IdxCount { file, count, limit: MAX_IMAGES });
        }
        Ok(Self { holds_images, count, offset })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(words: &[u32], length: u64) -> Result<Header, String> {
        let start: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
        Header::read("a.idx", &start, length).map_err(|error| error.to_string())
    }

    #[test]
    fn reads_both_kinds() {
        let (images, labels) =
            (read(&[0x803, 2, 28, 28], 1584).unwrap(), read(&[0x801, 2], 10).unwrap());
        assert_eq!((images.holds_images, images.count, images.offset), (true, 2, 16));
        assert_eq!((labels.holds_images, labels.count, labels.offset), (false, 2, 8));
    }

    #[test]
    fn refuses_bad_files_by_name() {
        for (words, length, problem) in [
            (&[0x803, 2, 28, 28][..], 1583, "a.idx is truncated"),
            (&[0x803, u32::MAX, 28, 28], 16, "a.idx is truncated"),
            (&[0x803, 1, 32, 32], 1040, "a.idx holds 32×32"),
            (&[0x801, 300_000], 300_008, "a.idx holds 300000 entries"),
            (&[0x803], 4, "a.idx is not an IDX file"),
        ] {
            assert!(read(words, length).unwrap_err().starts_with(problem), "{problem}");
        }
    }
}
