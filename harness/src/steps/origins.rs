//! Where each saved value came from, so that a field which it cannot have is an error, as one of `object` is.

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use super::{Act, Seen};
use crate::expr::{self, Expr};
use crate::failure::Result;
use crate::judge::path::Path;
use crate::session::Session;

/// Not `if` and `save`, where `has()` may well ask whether this version has the field.
const CHECKS: [&str; 4] = ["that", "where", "always", "verify"];

#[derive(Clone)]
pub(super) struct Origin {
    session: Weak<Session>,
    kinds: BTreeSet<(String, String)>,
    /// From `object` or `objects`.
    path: Path,
}

impl Act<'_> {
    pub(super) fn note_origin(&self, name: &str, saved: &Expr, seen: &Seen) {
        let of_seen = |path: &Path| {
            Some(Origin { session: Arc::downgrade(self.session_if_any()?), kinds: seen.kinds(), path: path.clone() })
        };
        let path = saved.stands_for().filter(|_| *self.value("validate") != false);
        let origin = path.and_then(|path| self.origin_of(path).or_else(|| of_seen(path)));
        self.stage.origins.lock().unwrap().insert(name.to_owned(), origin);
    }

    /// Of the value at `path`, which starts with a saved name.
    fn origin_of(&self, path: &Path) -> Option<Origin> {
        let (name, rest) = path.split_root().filter(|(name, _)| self.locals.get(name).is_none())?;
        let mut origin = self.stage.origins.lock().unwrap().get(name)?.clone()?;
        origin.path.0.extend(rest.0);
        Some(origin)
    }

    pub(super) async fn require_saved_fields(&self) -> Result<()> {
        for key in CHECKS {
            for path in self.step.expressions(key).iter().flat_map(Expr::paths) {
                if let Some(origin) = self.origin_of(path).filter(|_| self.scope.find(path).is_empty())
                    && let (Some(session), Some(field)) = (origin.session.upgrade(), expr::within_object(&origin.path))
                {
                    session.api.require_fields_of_any(&origin.kinds, &[(key, field)]).await?;
                }
            }
        }
        Ok(())
    }
}
