//! Lets postcard write and read a piece at a time. A model can be tens of megabytes, and WebAssembly
//! never gives memory back, so its bytes stay with the caller.

use postcard::{Error, Result, de_flavors, ser_flavors};

const PIECE: usize = 1 << 16;

/// Fills a buffer with the bytes from an offset on.
pub type Fetch<'a> = &'a dyn Fn(usize, &mut [u8]);

pub struct Writer<'a> {
    piece: Vec<u8>,
    used: usize,
    take: &'a mut dyn FnMut(&[u8]),
}

impl<'a> Writer<'a> {
    pub fn new(take: &'a mut dyn FnMut(&[u8])) -> Self {
        Self { piece: Vec::new(), used: 0, take }
    }

    /// Hands over what there is, and makes room for `next` bytes. Pieces grow, so a small model
    /// never pays for a large one.
    #[inline(never)]
    fn flush(&mut self, next: usize) {
        (self.take)(&self.piece[..self.used]);
        self.used = 0;
        self.piece.resize((4 * self.piece.len()).clamp(1024, PIECE).max(next), 0);
    }
}

impl ser_flavors::Flavor for Writer<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> Result<()> {
        self.try_extend(&[byte])
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> Result<()> {
        if self.piece.len() - self.used < bytes.len() {
            self.flush(bytes.len());
        }
        self.piece[self.used..][..bytes.len()].copy_from_slice(bytes);
        self.used += bytes.len();
        Ok(())
    }

    fn finalize(self) -> Result<()> {
        (self.take)(&self.piece[..self.used]);
        Ok(())
    }
}

pub struct Reader<'a> {
    fetch: Fetch<'a>,
    length: usize,
    /// The offset of `piece`, and how much of it has been read.
    start: usize,
    used: usize,
    piece: Vec<u8>,
    /// Room for names, which must stay where they are.
    names: &'a mut [u8],
}

impl<'a> Reader<'a> {
    /// Reads from offset `start` to `length`.
    pub fn new(fetch: Fetch<'a>, start: usize, length: usize, names: &'a mut [u8]) -> Self {
        Self { fetch, length, start, used: 0, piece: Vec::new(), names }
    }

    fn left(&self) -> usize {
        self.length - self.start - self.used
    }

    /// All that is left, or else a whole piece.
    #[inline(never)]
    fn next_piece(&mut self) -> &[u8] {
        self.piece.resize(self.left().min(PIECE), 0);
        (self.start, self.used) = (self.start + self.used, 0);
        (self.fetch)(self.start, &mut self.piece);
        &self.piece
    }

    pub fn each_piece(mut self, mut take: impl FnMut(&[u8])) {
        while self.left() > 0 {
            take(self.next_piece());
            self.used = self.piece.len();
        }
    }

    #[inline]
    fn take(&mut self, count: usize) -> Result<&[u8]> {
        if self.piece.len() - self.used < count && self.next_piece().len() < count {
            return Err(Error::DeserializeUnexpectedEnd);
        }
        self.used += count;
        Ok(&self.piece[self.used - count..self.used])
    }
}

impl<'de> de_flavors::Flavor<'de> for Reader<'de> {
    type Remainder = ();
    type Source = ();

    fn pop(&mut self) -> Result<u8> {
        Ok(self.take(1)?[0])
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left())
    }

    fn try_take_n(&mut self, count: usize) -> Result<&'de [u8]> {
        let name = self.names.split_off_mut(..count).ok_or(Error::DeserializeUnexpectedEnd)?;
        name.copy_from_slice(self.take(count)?);
        Ok(name)
    }

    #[inline]
    fn try_take_n_temp<'a>(&'a mut self, count: usize) -> Result<&'a [u8]>
    where
        'de: 'a,
    {
        self.take(count)
    }

    fn finalize(self) -> Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::testing;
    use serde::Deserialize;

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn pieces_are_postcards_own_bytes(before in 0usize..9, count in 0usize..20_000, name in "[a-z]{0,9}", cut in 1usize..9) {
            let value = (vec![7u8; before], testing::uniform(1, count, 1).into_iter().collect::<Vec<_>>(), name);
            let mut bytes = Vec::new();
            postcard::serialize_with_flavor(&value, Writer::new(&mut |piece| bytes.extend(piece))).unwrap();
            assert_eq!(bytes, postcard::to_allocvec(&value).unwrap());
            let fetch = |at: usize, into: &mut [u8]| into.copy_from_slice(&bytes[at..][..into.len()]);
            let read = |length| {
                let mut names = [0; 9];
                let reader = Reader::new(&fetch, 0, length, &mut names);
                <(Vec<u8>, Vec<f64>, String)>::deserialize(&mut postcard::Deserializer::from_flavor(reader))
            };
            assert_eq!(read(bytes.len()), Ok(value));
            assert!(read(bytes.len().saturating_sub(cut)).is_err());
        }
    }
}
