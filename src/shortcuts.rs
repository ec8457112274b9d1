//! The methods of [`Problem`] that search, for callers who need none of the settings of a [`Search`].

use crate::backend::Backend;
use crate::board::Problem;
use crate::error::Error;
use crate::search::Search;
use crate::solver::list::solutions::Solutions;

impl Problem {
    /// The number of solutions, counted on the calling thread. That takes
    /// seconds at n = 20, and about six times as long for each further row.
    /// [`Search::count`] can use more threads, and report its progress.
    ///
    /// ```
    /// assert_eq!(queens::Problem::new(8)?.count()?, 92);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past n = 29, or with constraints past n = 64.
    pub fn count(&self) -> Result<u128, Error> {
        Search::new(self).count(&mut ())
    }

    /// Every solution in lexicographic order, each as the column of each row's queen.
    ///
    /// The first solution is hard to find from about n = 36. If any
    /// solution will do, [`Search::any`] finds one much sooner.
    ///
    /// ```
    /// let solutions: Vec<_> = queens::Problem::new(4)?.solutions()?.collect();
    /// assert_eq!(solutions, [[1, 3, 0, 2], [2, 0, 3, 1]]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past n = 64.
    pub fn solutions(&self) -> Result<Solutions, Error> {
        Search::new(self).check_list()?;
        Ok(Solutions::new(self, Backend::default()))
    }
}
