//! One number for each pixel of a picture.

use crate::numeric::stats::quantile;

#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn new(width: usize, height: usize, value: &dyn Fn(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.width + x]
    }

    pub fn quantile(&self, share: f64) -> f32 {
        quantile(&mut Vec::from_iter(self.values.iter().map(|&value| f64::from(value))), share)
            as f32
    }

    /// The mean of each cell of a grid that is no finer than the plane.
    pub fn shrunk(&self, width: usize, height: usize) -> Self {
        Self::new(width, height, &|x, y| {
            let [left, right] = [x, x + 1].map(|x| x * self.width / width);
            let [top, bottom] = [y, y + 1].map(|y| y * self.height / height);
            let line = |y: usize| self.values[y * self.width..][left..right].iter().sum::<f32>();
            (top..bottom).map(line).sum::<f32>() / ((right - left) * (bottom - top)) as f32
        })
    }

    /// Combines the values within `radius` along each row, and then along each column.
    pub fn filtered(&self, radius: usize, combine: fn(&[f32]) -> f32) -> Self {
        let turned = |plane: &Self| {
            Self::new(plane.height, plane.width, &|y, x| {
                let line = &plane.values[y * plane.width..][..plane.width];
                combine(&line[x.saturating_sub(radius)..plane.width.min(x + radius + 1)])
            })
        };
        turned(&turned(self))
    }
}

pub fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}

pub fn most(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

pub fn least(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MAX, f32::min)
}

pub fn median(values: &[f32]) -> f32 {
    quantile(&mut Vec::from_iter(values.iter().map(|&value| f64::from(value))), 0.5) as f32
}
