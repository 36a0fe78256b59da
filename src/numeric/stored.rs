//! Matrices and rows as serde sees them. Reading checks the shape before it trusts it.

use super::rows::{MAX_CELLS, MAX_MAGNITUDE, Rows, cells};
use ndarray::ArcArray2;
use serde::de::{Error as _, SeqAccess, Visitor};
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
    let (columns, Cells(cells)): (usize, Cells<T>) = Deserialize::deserialize(from)?;
    let rows = cells.len().checked_div(columns).ok_or_else(|| D::Error::custom("no columns"))?;
    ArcArray2::from_shape_vec((rows, columns), cells).map_err(D::Error::custom)
}

/// serde grows a `Vec` by doubling, which takes three times a large model's memory.
struct Cells<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Cells<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Cells<T> {
    type Value = Self;

    fn expecting(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.write_str("cells")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut cells: A) -> Result<Self, A::Error> {
        self.0.reserve_exact(cells.size_hint().unwrap_or(0).min(MAX_CELLS as usize));
        while let Some(cell) = cells.next_element()? {
            self.0.push(cell);
        }
        Ok(self)
    }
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

/// For `#[serde(with)]` on a long list. Its loop stays out of the large function that reads or
/// writes a whole model, which a browser would otherwise optimise too late to be of use.
pub mod apart {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[inline(never)]
    pub fn serialize<T: Serialize, S: Serializer>(list: &[T], to: S) -> Result<S::Ok, S::Error> {
        list.serialize(to)
    }

    #[inline(never)]
    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Vec<T>, D::Error> {
        Vec::deserialize(from)
    }
}
