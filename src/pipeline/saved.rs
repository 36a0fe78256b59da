//! Saved models: "MISFIT", a version, a checksum, then the model in postcard's encoding.
//!
//! The encoding is the model's fields in order, so changing one needs a new version and a reader for
//! the old. Indexes and packed layouts are not saved, which leaves them free to change.

use super::Model;
use super::pieces::{Fetch, Reader, Writer};
use super::scorer::Scorer;
use crate::error::{Error, Result};
use crc::{CRC_32_ISO_HDLC, Crc, Table};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::hint::black_box;
use std::sync::LazyLock;

const SIGNATURE: &[u8] = b"MISFIT";
const VERSION: u16 = 1;
const HEADER: usize = SIGNATURE.len() + size_of::<u16>() + size_of::<u32>();
/// Far more than the names of a detector and its options take.
const NAME_BYTES: usize = 4096;

/// The 16 KB of tables are built when needed, since they would not compress in the download.
static CHECKSUM: LazyLock<Box<Crc<u32, Table<16>>>> =
    LazyLock::new(|| Box::new(Crc::<u32, Table<16>>::new(black_box(&CRC_32_ISO_HDLC))));

impl Model {
    /// Bytes from which [`load`] makes a model with the same scores, bit for bit.
    pub fn save(&self) -> Vec<u8> {
        self.save_to(
            |length| vec![0; length],
            |bytes, at, piece| bytes[at..][..piece.len()].copy_from_slice(piece),
        )
    }

    /// As [`Self::save`], into what `allocate` makes. `put` writes a piece at an offset.
    pub(crate) fn save_to<T>(
        &self,
        allocate: impl FnOnce(usize) -> T,
        put: impl Fn(&mut T, usize, &[u8]),
    ) -> T {
        let write = |take: &mut dyn FnMut(&[u8])| {
            postcard::serialize_with_flavor(self, Writer::new(take)).expect("a model is plain data")
        };
        // Bytes are counted before they are kept, since growing would need twice their memory.
        let mut length = HEADER;
        write(&mut |piece| length += piece.len());
        let (mut bytes, mut at, mut digest) = (allocate(length), HEADER, CHECKSUM.digest());
        write(&mut |piece| {
            put(&mut bytes, at, piece);
            digest.update(piece);
            at += piece.len();
        });
        let header = [SIGNATURE, &VERSION.to_le_bytes(), &digest.finalize().to_le_bytes()];
        put(&mut bytes, 0, &header.concat());
        bytes
    }
}

/// Opens what [`Model::save`] wrote, in this release or an earlier one.
pub fn load(bytes: &[u8]) -> Result<Model> {
    load_from(&|at, piece| piece.copy_from_slice(&bytes[at..][..piece.len()]), bytes.len())
}

pub(crate) fn load_from(fetch: Fetch, length: usize) -> Result<Model> {
    let header = &mut [0; HEADER][..length.min(HEADER)];
    fetch(0, header);
    let rest = header.strip_prefix(SIGNATURE).ok_or(Error::NotAModel)?;
    let (&version, rest) = rest.split_first_chunk().ok_or(Error::DamagedModel)?;
    let version = u16::from_le_bytes(version);
    if version > VERSION {
        return Err(Error::NewerModel { version });
    }
    let &checksum = rest.first_chunk().ok_or(Error::DamagedModel)?;
    let mut digest = CHECKSUM.digest();
    Reader::new(fetch, HEADER, length, &mut []).each_piece(|piece| digest.update(piece));
    if version == 0 || u32::from_le_bytes(checksum) != digest.finalize() {
        return Err(Error::DamagedModel);
    }
    let mut names = [0; NAME_BYTES];
    let reader = Reader::new(fetch, HEADER, length, &mut names);
    Model::deserialize(&mut postcard::Deserializer::from_flavor(reader))
        .or(Err(Error::DamagedModel))
}

pub fn sound_scorer<'de, D: Deserializer<'de>>(from: D) -> Result<Scorer, D::Error> {
    let scorer = Some(Scorer::deserialize(from)?).filter(Scorer::is_sound);
    scorer.ok_or_else(|| D::Error::custom("the model's parts do not fit together"))
}

/// Options are saved by name, so that adding one leaves the format as it is.
pub mod options {
    use crate::options::{Options, Parameter};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(options: &Options, to: S) -> Result<S::Ok, S::Error> {
        let values = options.values().into_iter().map(|(parameter, value)| (parameter.name, value));
        (&options.detector, values.collect::<Vec<_>>()).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Options, D::Error> {
        let (detector, values): (_, Vec<(String, f64)>) = Deserialize::deserialize(from)?;
        let known =
            values.iter().filter_map(|(name, value)| Some((Parameter::named(name)?, *value)));
        Ok(Options { detector, ..Options::default() }.with(known.collect()))
    }
}
