//! Matrices and rows as serde sees them. Reading checks the shape before it trusts it.

use super::rows::{MAX_MAGNITUDE, Rows, cells};
use ndarray::ArcArray2;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// For `#[serde(with)]` on a matrix: its width, then its cells.
pub fn serialize<T: Serialize, S: Serializer>(
    matrix: &ArcArray2<T>,
    to: S,
) -> Result<S::Ok, S::Error> {
    (matrix.ncols(), cells(matrix)).serialize(to)
}

pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<ArcArray2<T>, D::Error> {
    let (columns, cells): (usize, Vec<T>) = Deserialize::deserialize(from)?;
    let rows = cells.len().checked_div(columns).ok_or_else(|| D::Error::custom("no columns"))?;
    ArcArray2::from_shape_vec((rows, columns), cells).map_err(D::Error::custom)
}

#[derive(Serialize, Deserialize)]
enum StoredRows {
    Bytes(#[serde(with = "self")] ArcArray2<u8>, f64),
    Floats(#[serde(with = "self")] ArcArray2<f64>),
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.clone() {
            Self::Bytes { values, unit } => StoredRows::Bytes(values, unit).serialize(to),
            Self::Floats(values) => StoredRows::Floats(values).serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match StoredRows::deserialize(from)? {
            StoredRows::Bytes(values, unit) if unit.abs() <= MAX_MAGNITUDE => {
                Ok(Self::Bytes { values, unit })
            }
            StoredRows::Floats(values) if values.iter().all(|value| value.is_finite()) => {
                Ok(Self::Floats(values))
            }
            _ => Err(D::Error::custom("a cell is not finite")),
        }
    }
}
