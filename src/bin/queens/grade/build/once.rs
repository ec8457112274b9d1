//! Results that are worked out once, however many threads ask for them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Error, Result};

/// An error is kept as text, since many submissions may have to report it.
type Slot<T> = Arc<OnceLock<Result<T, String>>>;

pub struct OncePerName<T>(Mutex<BTreeMap<&'static str, Slot<T>>>);

impl<T: Clone> OncePerName<T> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    pub fn get_or_compute(
        &self,
        name: &'static str,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let slot = self.slot(name);
        let result = slot.get_or_init(|| compute().map_err(|error| format!("{error:#}")));
        result.clone().map_err(Error::msg)
    }

    /// The lock is held only here, so one name's work does not hold up another's.
    fn slot(&self, name: &'static str) -> Slot<T> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        slots.entry(name).or_default().clone()
    }
}
