//! How a long check tells its caller what it is doing. Only the caller shows that to the user.

use queens::Progress;

pub enum Activity {
    /// This many placements have been read so far.
    Reading(u64),
    /// The solver is counting the solutions, or looking for one.
    Searching(Progress),
}

/// Is called often during one step of a check, and is dropped when that step ends.
pub type ProgressCallback = Box<dyn FnMut(Activity)>;
