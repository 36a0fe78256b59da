//! Following and stopping long work.
//!
//! ```
//! use misfit::progress::{Context, Event};
//! use misfit::{Dataset, Error, Options, fit_with, ndarray::Array2};
//! use std::ops::ControlFlow;
//!
//! let data = Dataset::new(Array2::<f64>::eye(50));
//! let context = Context::new(|event| match event {
//!     Event::Progress(share) if share > 0.5 => ControlFlow::Break(()),
//!     _ => ControlFlow::Continue(()),
//! });
//! assert_eq!(fit_with(&data, &Options::default(), &context).err(), Some(Error::Stopped));
//! ```

use crate::error::{Error, Result};
use crate::numeric::neighbours::Relay;
use crate::numeric::rows::blocks;
use serde::Serialize;
use std::cell::{Cell, OnceCell, RefCell};
use std::ops::{ControlFlow, Range};

#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A stage begins. With classes or held-out rows, a stage comes once for each fit.
    Stage(Stage),
    /// The finished share of the whole call. It never falls, and it ends at 1.
    Progress(f64),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stage {
    Features,
    Pca,
    Scale,
    Detector,
    Scores,
}

type Listener<'a> = dyn FnMut(Event) -> ControlFlow<()> + 'a;

/// Who hears about a call's work. The default is nobody.
#[derive(Default)]
pub struct Context<'a> {
    listener: Option<RefCell<Box<Listener<'a>>>>,
    reached: Cell<f64>,
    relay: OnceCell<Relay>,
}

impl<'a> Context<'a> {
    /// When `listener` breaks, the call ends with [`Error::Stopped`].
    pub fn new(listener: impl FnMut(Event) -> ControlFlow<()> + 'a) -> Self {
        Self { listener: Some(RefCell::new(Box::new(listener))), ..Self::default() }
    }

    /// Shares the next fit's search with other workers.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn join(&self, relay: Relay) -> &Relay {
        self.relay.get_or_init(|| relay)
    }

    /// Runs one call of the public interface, from 0 to 1.
    pub(crate) fn run<T>(&self, work: impl FnOnce(Progress) -> Result<T>) -> Result<T> {
        self.reached.set(0.0);
        let whole = Progress { audience: Some(self), ..SILENT };
        let result = work(whole)?;
        whole.reach(1.0)?;
        Ok(result)
    }
}

/// Hides the listener's lifetime from the code that reports.
trait Audience {
    fn tell(&self, event: Event) -> ControlFlow<()>;
    fn relay(&self) -> Option<&Relay>;
}

impl Audience for Context<'_> {
    fn relay(&self) -> Option<&Relay> {
        self.relay.get()
    }

    fn tell(&self, mut event: Event) -> ControlFlow<()> {
        // A solver's estimate of its progress can fall.
        if let Event::Progress(share) = &mut event {
            *share = share.max(self.reached.get()).min(1.0);
            self.reached.set(*share);
        }
        let listener = self.listener.as_ref();
        listener.map_or(ControlFlow::Continue(()), |listener| listener.borrow_mut()(event))
    }
}

/// One part of a call's work, which counts its own progress from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    audience: Option<&'a dyn Audience>,
    start: f64,
    length: f64,
}

pub(crate) const SILENT: Progress = Progress { audience: None, start: 0.0, length: 1.0 };

impl<'a> Progress<'a> {
    /// Set where other workers share this call's work.
    pub fn relay(self) -> Option<&'a Relay> {
        self.audience?.relay()
    }

    pub fn part(self, from: f64, to: f64) -> Self {
        Self { start: self.start + from * self.length, length: (to - from) * self.length, ..self }
    }

    /// Consecutive parts, with lengths in proportion to `weights`.
    pub fn split<const N: usize>(self, weights: [f64; N]) -> [Self; N] {
        let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let mut done = 0.0;
        weights.map(|weight| {
            let from = done;
            done += weight / total;
            self.part(from, done)
        })
    }

    /// The part for item `index` of `count` equal ones.
    pub fn nth(self, index: usize, count: usize) -> Self {
        self.part(index as f64 / count as f64, (index + 1) as f64 / count as f64)
    }

    fn tell(self, event: Event) -> Result<()> {
        let stops = self.audience.is_some_and(|audience| audience.tell(event).is_break());
        if stops { Err(Error::Stopped) } else { Ok(()) }
    }

    pub fn begin(self, stage: Stage) -> Result<()> {
        self.tell(Event::Stage(stage))
    }

    pub fn reach(self, share: f64) -> Result<()> {
        self.tell(Event::Progress(self.start + share * self.length))
    }

    pub fn count(self, done: usize, total: usize) -> Result<()> {
        self.reach(done as f64 / total as f64)
    }

    /// Joins the results of `work` on consecutive blocks of `0..count`, and reports after each.
    pub fn in_blocks<T>(
        self,
        count: usize,
        size: usize,
        mut work: impl FnMut(Range<usize>) -> Vec<T>,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        for block in blocks(count, size) {
            let found = work(block.clone());
            if block.start == 0 {
                results.reserve_exact(found.len() / block.len() * count);
            }
            results.extend(found);
            self.count(block.end, count)?;
        }
        Ok(results)
    }
}
