//! How a model's parts meet serde.

use super::scorer::Scorer;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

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
