//! Saved models: "MISFIT", a version, a checksum, then the model in postcard's encoding.
//!
//! The encoding is the model's fields in order, so changing one needs a new version and a reader for
//! the old. Indexes and packed layouts are not saved, which leaves them free to change.

use super::Model;
use super::scorer::Scorer;
use crate::error::{Error, Result};
use crc::{CRC_32_ISO_HDLC, Crc, Table};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

const SIGNATURE: &[u8] = b"MISFIT";
const VERSION: u16 = 1;

/// The 16 KB of tables are built when needed, since they would not compress in the download.
fn checksum_of(content: &[u8]) -> u32 {
    Crc::<u32, Table<16>>::new(std::hint::black_box(&CRC_32_ISO_HDLC)).checksum(content)
}

/// Bytes are counted before they are kept, since a growing `Vec` would need twice their memory.
#[derive(Default)]
struct Sink {
    bytes: Option<Vec<u8>>,
    count: usize,
}

impl Extend<u8> for Sink {
    fn extend<I: IntoIterator<Item = u8>>(&mut self, more: I) {
        match &mut self.bytes {
            Some(bytes) => bytes.extend(more),
            None => self.count += more.into_iter().count(),
        }
    }
}

impl Model {
    /// Bytes from which [`load`] makes a model with the same scores, bit for bit.
    pub fn save(&self) -> Vec<u8> {
        let write = |sink| postcard::to_extend(self, sink).expect("a model is plain data");
        let header = [SIGNATURE, &VERSION.to_le_bytes(), &[0; size_of::<u32>()]].concat();
        let start = header.len();
        let mut bytes = Vec::with_capacity(start + write(Sink::default()).count);
        bytes.extend(header);
        let mut bytes = write(Sink { bytes: Some(bytes), count: 0 }).bytes.unwrap_or_default();
        let (header, content) = bytes.split_at_mut(start);
        header[start - size_of::<u32>()..].copy_from_slice(&checksum_of(content).to_le_bytes());
        bytes
    }
}

/// Opens what [`Model::save`] wrote, in this release or an earlier one.
pub fn load(bytes: &[u8]) -> Result<Model> {
    let rest = bytes.strip_prefix(SIGNATURE).ok_or(Error::NotAModel)?;
    let (&version, rest) = rest.split_first_chunk().ok_or(Error::DamagedModel)?;
    let version = u16::from_le_bytes(version);
    if version > VERSION {
        return Err(Error::NewerModel { version });
    }
    let (&checksum, content) = rest.split_first_chunk().ok_or(Error::DamagedModel)?;
    if version == 0 || u32::from_le_bytes(checksum) != checksum_of(content) {
        return Err(Error::DamagedModel);
    }
    postcard::from_bytes(content).map_err(|_| Error::DamagedModel)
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
