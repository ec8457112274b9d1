//! A result that is worked out once for each language.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use anyhow::{Error, Result};

use crate::grade::language::{LANGUAGES, Language};

/// An error is kept as text, since many submissions may have to report it.
pub struct PerLanguage<T>(BTreeMap<&'static str, OnceLock<Result<T, String>>>);

impl<T: Clone> PerLanguage<T> {
    pub fn new() -> Self {
        Self(LANGUAGES.iter().map(|language| (language.name, OnceLock::new())).collect())
    }

    pub fn get_or_compute(
        &self,
        language: &Language,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let cell = &self.0[language.name];
        let result = cell.get_or_init(|| compute().map_err(|error| format!("{error:#}")));
        result.clone().map_err(Error::msg)
    }
}
