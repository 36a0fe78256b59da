//! Isolation Forest.
//!
//! Each tree is stored complete, in an array where node `i` has children `2i` and `2i + 1`. A branch
//! that ends early continues through nodes that always go left, so every walk has the same length,
//! and many can be taken together.

use super::account::{Account, Question};
use super::working::{Query, Split, Working};
use super::{Detector, Entry, Fitted, Method, Rule};
use crate::error::{Error, Result};
use crate::numeric::descent::{BLOCK_ROWS, Column, Node, descend};
use crate::numeric::rows::{Matrix, Rows, blocks, cells, each_row};
use crate::numeric::stats::{range, sort_indices};
use crate::numeric::stored::apart;
use crate::numeric::{Random, seeded};
use crate::options::{self, MAX_SAMPLES, Options, Parameter, SEED, TREES};
use crate::progress::Progress;
use crate::transform::Dataset;
use rand::RngExt;
use serde::{Deserialize, Serialize};

const CONTAMINATION: Parameter = options::CONTAMINATION.with_default(0.1);
/// The limit on trees × samples.
const MAX_SAMPLED: u64 = 1 << 24;

pub static ENTRY: Entry = Entry {
    id: "iforest",
    name: "Isolation Forest",
    explanation: "It cuts the data at random until a row is alone, in many trees. Odd rows are \
        alone after few cuts, so a short path gives a high score.",
    citation: "Liu, Ting and Zhou (2008), Isolation Forest",
    parameters: &[TREES, MAX_SAMPLES, CONTAMINATION],
    method: |options| {
        Box::new(Parameters {
            trees: TREES.or_default(options.trees),
            max_samples: MAX_SAMPLES.or_default(options.max_samples),
            seed: SEED.or_default(options.seed),
        })
    },
    rule: |options| Rule::Share(CONTAMINATION.or_default(options.contamination)),
};

struct Parameters {
    trees: usize,
    max_samples: usize,
    seed: u32,
}

const ALWAYS_LEFT: Node = Node { at: f64::MAX, column: 0 };

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Tree {
    #[serde(with = "apart")]
    nodes: Vec<Node>,
    /// The path length at each leaf, as a share of an ordinary row's.
    #[serde(with = "apart")]
    lengths: Vec<f64>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Forest(Vec<Tree>);

/// The mean path length in a random tree of `count` rows: c(n) in the paper.
fn expected_length(count: usize) -> f64 {
    match count as f64 {
        n if n <= 2.0 => (n - 1.0).max(0.0),
        n => 2.0 * ((n - 1.0).ln() + std::f64::consts::EULER_GAMMA) - 2.0 * (n - 1.0) / n,
    }
}

impl Method for Parameters {
    /// In trees of fewer, no path is much shorter than another.
    fn fewest_rows(&self) -> usize {
        16
    }

    fn fit(&self, data: &Dataset, progress: Progress) -> Result<Fitted> {
        let (trees, count) = (self.trees, data.rows().count());
        let samples = self.max_samples.min(count);
        if trees as u64 * samples as u64 > MAX_SAMPLED {
            let (trees, samples) = (trees as u64, samples as u64);
            return Err(Error::ForestTooLarge { trees, samples, limit: MAX_SAMPLED });
        }
        let values = data.rows().floats();
        let mut grower = Grower::new(&values, samples, self.seed);
        let forest = progress.in_blocks(trees, 1, |_| vec![grower.next_tree()])?;
        let used = Options {
            trees: Some(trees),
            max_samples: Some(samples),
            seed: Some(self.seed),
            ..Options::default()
        };
        Ok(Fitted { used, ..Fitted::new(Forest(forest)) })
    }
}

/// Swaps a random one of the items from `place` on into `place`.
fn draw(items: &mut [usize], place: usize, random: &mut Random) {
    items.swap(place, random.random_range(place..items.len()));
}

struct Grower<'a> {
    values: &'a Matrix,
    columns: Vec<usize>,
    expected: Vec<f64>,
    random: Random,
    /// All rows, with the latest tree's sample first.
    rows: Vec<usize>,
    /// The latest cut's column, for the rows that it parts.
    cut_values: Vec<f64>,
}

/// The rows that one tree was grown from. A forest does not keep them, so it is grown again.
pub(crate) fn sample_of_tree(
    values: &Matrix,
    options: &Options,
    tree: usize,
) -> Option<Vec<usize>> {
    let samples = options.max_samples?.min(values.nrows());
    let mut grower = Grower::new(values, samples, options.seed?);
    (0..=tree % options.trees?).for_each(|_| drop(grower.next_tree()));
    let mut sample = grower.rows[..samples].to_vec();
    sort_indices(&mut sample);
    Some(sample)
}

impl<'a> Grower<'a> {
    fn new(values: &'a Matrix, samples: usize, seed: u32) -> Self {
        Self {
            values,
            columns: (0..values.ncols()).collect(),
            expected: (0..=samples).map(expected_length).collect(),
            random: seeded(seed),
            rows: (0..values.nrows()).collect(),
            cut_values: Vec::new(),
        }
    }

    fn next_tree(&mut self) -> Tree {
        let samples = self.expected.len() - 1;
        let leaves = samples.next_power_of_two();
        let mut tree = Tree { nodes: vec![ALWAYS_LEFT; leaves], lengths: vec![0.0; leaves] };
        let mut rows = std::mem::take(&mut self.rows);
        (0..samples).for_each(|place| draw(&mut rows, place, &mut self.random));
        self.grow(&mut tree, 1, &mut rows[..samples]);
        self.rows = rows;
        tree
    }

    fn grow(&mut self, tree: &mut Tree, node: usize, rows: &mut [usize]) {
        let leaves = tree.lengths.len();
        let Some(split) = (node < leaves && rows.len() > 1).then(|| self.choose(rows)).flatten()
        else {
            let (depth, ordinary) = (node.ilog2(), self.expected[self.expected.len() - 1]);
            let length = f64::from(depth) + self.expected[rows.len()];
            let leaf = (node << (leaves.ilog2() - depth)) - leaves;
            tree.lengths[leaf] = if ordinary > 0.0 { length / ordinary } else { 1.0 };
            return;
        };
        tree.nodes[node] = split;
        let mut left = 0;
        for (place, &value) in self.cut_values[..rows.len()].iter().enumerate() {
            rows.swap(left, place);
            left += usize::from(value <= split.at);
        }
        let (below, above) = rows.split_at_mut(left);
        self.grow(tree, 2 * node, below);
        self.grow(tree, 2 * node + 1, above);
    }

    /// A random cut in a random column that still varies.
    fn choose(&mut self, rows: &[usize]) -> Option<Node> {
        let (values, width) = (cells(self.values), self.columns.len());
        (0..width).find_map(|tried| {
            draw(&mut self.columns, tried, &mut self.random);
            let column = self.columns[tried];
            self.cut_values.clear();
            self.cut_values.extend(rows.iter().map(|&row| values[row * width + column]));
            let [low, high] = range(self.cut_values.iter().copied());
            (low < high).then(|| Node {
                at: (low + self.random.random::<f64>() * (high - low)).min(high.next_down()),
                column: column as u32,
            })
        })
    }
}

impl Tree {
    /// The cuts that lead to a row, and its path length as a share of an ordinary row's.
    fn path(&self, row: &[f64]) -> (Vec<Split>, f64) {
        let (mut splits, mut place) = (Vec::new(), 1);
        while let Some(&Node { at, column }) = self.nodes.get(place) {
            let (column, above) = (column as usize, row[column as usize] > at);
            splits.extend((at < ALWAYS_LEFT.at).then_some(Split { column, at, above }));
            place = 2 * place + usize::from(above);
        }
        (splits, self.lengths[place - self.lengths.len()])
    }

    #[inline(never)]
    fn add_lengths(&self, columns: &[Column], totals: &mut [f64]) {
        let places = descend(&self.nodes, columns, totals.len());
        for (total, &place) in totals.iter_mut().zip(&places) {
            *total += self.lengths[place as usize - self.lengths.len()];
        }
    }
}

impl Detector for Forest {
    fn score(&self, rows: &Rows) -> Vec<f64> {
        let mut totals = vec![0.0; rows.count()];
        let mut columns: Vec<Column> = vec![[0.0; _]; rows.columns()];
        for block in blocks(rows.count(), BLOCK_ROWS) {
            for (place, row) in each_row(&rows.slice(block.clone()).floats()).enumerate() {
                columns.iter_mut().zip(row).for_each(|(column, &value)| column[place] = value);
            }
            self.0.iter().for_each(|tree| tree.add_lengths(&columns, &mut totals[block.clone()]));
        }
        totals.iter().map(|total| (-total / self.0.len() as f64).exp2()).collect()
    }

    fn account(&self, question: &Question) -> Account {
        let row = cells(&question.query.row);
        let ordinary =
            expected_length(question.options.max_samples.unwrap_or(0)).max(f64::MIN_POSITIVE);
        let lengths: Vec<f64> = self.0.iter().map(|tree| ordinary * tree.path(row).1).collect();
        let tree = question.focus.tree % self.0.len();
        let (splits, _) = self.0[tree].path(row);
        let stays = |other: &[f64]| {
            splits
                .iter()
                .take_while(|split| (other[split.column] > split.at) == split.above)
                .count()
        };
        let mut total = 0.0;
        let mean = |(before, length): (usize, &f64)| {
            total += length;
            total / (before + 1) as f64
        };
        Account::Cuts {
            cuts: splits.len(),
            stays: each_row(&question.companions).map(stays).collect(),
            added: (lengths[tree] - splits.len() as f64).max(0.0),
            means: lengths.iter().enumerate().map(mean).collect(),
            lengths,
            ordinary,
        }
    }

    fn is_sound(&self, _rows: usize, columns: usize) -> bool {
        let is_complete = |tree: &Tree| {
            tree.nodes.len().is_power_of_two()
                && tree.nodes.len() == tree.lengths.len()
                && tree.nodes.iter().all(|node| (node.column as usize) < columns)
        };
        !self.0.is_empty() && self.0.iter().all(is_complete)
    }

    fn working(&self, query: &Query) -> Working {
        let row = cells(&query.row);
        let (splits, _) = self.0[0].path(row);
        let limit = self.0[0].lengths.len().ilog2() as usize;
        let share = self.0.iter().map(|tree| tree.path(row).1).sum::<f64>() / self.0.len() as f64;
        let mut figures = vec![("cuts", splits.len() as f64)];
        figures.extend((splits.len() == limit).then_some(("depthLimit", limit as f64)));
        figures.push(("pathShare", share));
        Working { figures, splits, ..Working::default() }
    }
}
