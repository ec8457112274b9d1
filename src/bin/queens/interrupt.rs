//! What must be undone if Ctrl-C or a signal ends the command.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

type Action = Box<dyn FnOnce() + Send>;

fn actions() -> MutexGuard<'static, BTreeMap<u64, Action>> {
    static ACTIONS: Mutex<BTreeMap<u64, Action>> = Mutex::new(BTreeMap::new());
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn leave() {
    let mut actions = actions();
    std::mem::take(&mut *actions).into_values().for_each(|action| action());
    crate::terminal::erase();
    // What a shell reports for Ctrl-C.
    std::process::exit(130);
}

/// Catches the signals even if they were being ignored, as they are under `nohup`.
pub fn insist() {
    let _ = ctrlc::set_handler(leave);
}

/// While it lives, an interrupt runs its action.
pub struct Undo(u64);

impl Undo {
    /// No interrupt can come between `make` and the keeping of the action that it returns.
    pub fn of<T, E>(make: impl FnOnce() -> Result<(T, Action), E>) -> Result<(T, Self), E> {
        static CATCH: Once = Once::new();
        CATCH.call_once(|| drop(ctrlc::try_set_handler(leave)));
        let mut actions = actions();
        let (made, action) = make()?;
        let key = actions.last_key_value().map_or(0, |(key, _)| key + 1);
        actions.insert(key, action);
        Ok((made, Self(key)))
    }
}

impl Drop for Undo {
    fn drop(&mut self) {
        actions().remove(&self.0);
    }
}
