//! Takes a block of rows down a complete binary tree, a level at a time, without a branch.
//!
//! Node `i` has children `2i` and `2i + 1`, and the root is 1.

use bytemuck::{cast, cast_slice_mut};
use serde::{Deserialize, Serialize};
use wide::{f64x4, i32x4};

pub const BLOCK_ROWS: usize = 64;
/// Levels with so few nodes that trying each on every row costs less than looking one up.
const SWEPT_LEVELS: u32 = 3;

/// One column of a block of rows. The padding keeps columns from competing for the same cache lines.
pub type Column = [f64; BLOCK_ROWS + 8];

/// Rows above `at` go to the second child.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Node {
    pub at: f64,
    pub column: u32,
}

/// Where each of the first `rows` leaves the tree: a place from `nodes.len()` on.
pub fn descend(nodes: &[Node], columns: &[Column], rows: usize) -> [u32; BLOCK_ROWS] {
    let mut places = [1; BLOCK_ROWS];
    let fours = cast_slice_mut(&mut places[..rows.next_multiple_of(4)]);
    for level in 0..nodes.len().ilog2() {
        if level < SWEPT_LEVELS {
            (1 << level..2 << level).for_each(|place| sweep(place, nodes[place], columns, fours));
        } else {
            look_up(nodes, columns, fours);
        }
    }
    places
}

/// Moves the rows that are at `place`.
#[inline(always)]
fn sweep(place: usize, node: Node, columns: &[Column], fours: &mut [[u32; 4]]) {
    let (place, at) = (i32x4::splat(place as i32), f64x4::splat(node.at));
    for (four, &values) in fours.iter_mut().zip(columns[node.column as usize].as_chunks().0) {
        let places: i32x4 = cast(*four);
        *four = cast(places + (places.simd_eq(place) & (places - is_above(values, at))));
    }
}

/// Moves every row.
#[inline(never)]
fn look_up(nodes: &[Node], columns: &[Column], fours: &mut [[u32; 4]]) {
    for (four, index) in fours.iter_mut().zip(0..BLOCK_ROWS / 4) {
        let (mut values, mut at) = ([0.0; 4], [0.0; 4]);
        for lane in 0..4 {
            let node = &nodes[four[lane] as usize];
            (values[lane], at[lane]) = (columns[node.column as usize][4 * index + lane], node.at);
        }
        let places: i32x4 = cast(*four);
        *four = cast(places + places - is_above(values, f64x4::from_array(at)));
    }
}

/// −1 for each value that is, and 0 for the rest.
#[inline(always)]
fn is_above(values: [f64; 4], at: f64x4) -> i32x4 {
    let halves: [i32; 8] = cast(f64x4::from_array(values).simd_gt(at));
    i32x4::from_array([halves[0], halves[2], halves[4], halves[6]])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::{rows::cells, testing};

    proptest::proptest! {
        #![proptest_config(testing::config())]
        #[test]
        fn a_block_ends_where_its_rows_do_alone(depth in 0..7, rows in 1..=BLOCK_ROWS, seed: u32) {
            let coarse = |rows, columns, seed| (testing::uniform(rows, columns, seed) * 2.0).round().to_shared();
            let (cuts, values) = (coarse(1usize << depth, 2, seed), coarse(3, size_of::<Column>() / 8, !seed));
            let node = |&[at, column]: &[f64; 2]| Node { at, column: column.abs() as u32 };
            let nodes = Vec::from_iter(cells(&cuts).as_chunks().0.iter().map(node));
            let places = descend(&nodes, cells(&values).as_chunks().0, rows);
            for row in 0..rows {
                let mut place = 1;
                while let Some(node) = nodes.get(place) {
                    place = 2 * place + usize::from(values[[node.column as usize, row]] > node.at);
                }
                assert_eq!(places[row] as usize, place);
            }
        }
    }
}
