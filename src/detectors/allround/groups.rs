//! Columns that sort the rows into groups, and whether a number depends on them.

use crate::numeric::rows::Matrix;

/// A numeric column with no more values than this, such as a yes/no or a grade, also forms groups.
pub const FEW_VALUES: usize = 12;
/// A smaller group is judged with the whole column.
pub const SMALLEST_GROUP: usize = 5;
/// Each is tried against each numeric column, so their number is capped. Categories come first.
const MOST_GROUPINGS: usize = 20;
/// Groups must narrow a column's spread by about this share, beyond what chance would.
const LEAST_GAIN: f64 = 0.1;
/// A number is as often a symptom as a setting, so grouping by one must gain more.
const LEAST_GAIN_BY_NUMBER: f64 = 0.4;
/// The gain if each group has one value, as each product has one price.
const FIXED_GAIN: f64 = 5.5;
/// One value in this many is left out of each end of a group, in case it is an outlier.
const TRIMMED: usize = 20;

/// One column's groups among the sampled rows.
pub struct Grouping {
    pub column: usize,
    /// The column's different values, ascending.
    pub keys: Vec<f64>,
    /// Each row's place in `keys`, or one past the end if its cell is missing.
    pub places: Vec<usize>,
    is_category: bool,
}

/// The different numbers among `values`, ascending, unless there are more than `most`.
pub fn distinct_numbers<'a>(
    values: impl IntoIterator<Item = &'a f64>,
    most: usize,
) -> Option<Vec<f64>> {
    let mut keys: Vec<f64> = Vec::new();
    for &value in values.into_iter().filter(|value| !value.is_nan()) {
        let place = keys.partition_point(|&key| key < value);
        if keys.get(place) != Some(&value) {
            keys.insert(place, value);
        }
        if keys.len() > most {
            return None;
        }
    }
    Some(keys)
}

impl Grouping {
    pub fn all(sample: &Matrix, categories: &[usize], numeric: &[usize]) -> Vec<Self> {
        let most_categories = sample.nrows() / 2;
        let candidates = (categories.iter().map(|&column| (column, most_categories, true)))
            .chain(numeric.iter().map(|&column| (column, FEW_VALUES, false)));
        let grouping = |(column, most, is_category)| {
            let values = sample.column(column);
            let keys = distinct_numbers(values, most).filter(|keys| keys.len() > 1)?;
            let place = |value: &f64| keys.partition_point(|key| key < value || value.is_nan());
            Some(Self { column, places: values.iter().map(place).collect(), keys, is_category })
        };
        candidates.filter_map(grouping).take(MOST_GROUPINGS).collect()
    }

    /// Each key's values. They stay in the order of `rows`.
    pub fn split(&self, values: &[f64], rows: &[usize]) -> Vec<Vec<f64>> {
        let mut groups = vec![Vec::new(); self.keys.len() + 1];
        rows.iter().for_each(|&row| groups[self.places[row]].push(values[row]));
        groups.pop();
        groups
    }

    /// The gain in log-likelihood a row, if each group has a Laplace distribution of its own.
    fn gain(&self, values: &[f64], ascending: &[usize]) -> f64 {
        let deviation = |values: &[f64], centre: f64| {
            values.iter().map(|value| (value - centre).abs()).sum::<f64>()
        };
        let median = values[ascending[ascending.len() / 2]];
        let groups = self.split(values, ascending);
        let cores: Vec<&[f64]> = (groups.iter().filter(|group| group.len() >= SMALLEST_GROUP))
            .map(|group| {
                let trimmed = group.len().div_ceil(TRIMMED);
                &group[trimmed..group.len() - trimmed]
            })
            .collect();
        let kept: usize = cores.iter().map(|core| core.len()).sum();
        let overall = cores.iter().map(|core| deviation(core, median)).sum::<f64>() / kept as f64;
        let gain = |core: &&[f64]| {
            let own = deviation(core, core[core.len() / 2]) / core.len() as f64;
            let chance = libm::log(ascending.len() as f64);
            -(core.len() as f64) * libm::log((own / overall).max(1e-3)) - chance
        };
        if overall > 0.0 {
            cores.iter().map(gain).sum::<f64>() / ascending.len() as f64
        } else {
            0.0
        }
    }
}

/// The grouping that says most about `values`, if any says much. `ascending` orders their rows.
pub fn best_for<'a>(
    groupings: &'a [Grouping],
    values: &[f64],
    ascending: &[usize],
) -> Option<&'a Grouping> {
    if distinct_numbers(values, 2).is_some() {
        return None;
    }
    let has_few_values = distinct_numbers(values, FEW_VALUES).is_some();
    let least_gain = |grouping: &Grouping| match (has_few_values, grouping.is_category) {
        // Few values are mostly one within any group, where each other would then seem odd.
        (true, true) => FIXED_GAIN,
        (true, false) => f64::INFINITY,
        (false, true) => LEAST_GAIN,
        (false, false) => LEAST_GAIN_BY_NUMBER,
    };
    let gains = groupings.iter().map(|grouping| (grouping.gain(values, ascending), grouping));
    gains
        .filter(|(gain, grouping)| *gain > least_gain(grouping))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}
