//! Clusters that are kept from one run to the next, each with the project's `setup` done.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::{Events, Plan};
use crate::cluster::Target;
use crate::session::Site;
use crate::steps::Stage;

type Ready = (Arc<Site>, Option<Arc<Stage>>);

#[derive(Clone, Default)]
pub struct Warm(Arc<Mutex<HashMap<String, Ready>>>);

impl Warm {
    /// Ends the clusters of the plan's targets.
    pub async fn end(&self, plan: Plan, emit: Events) {
        super::run_on(Plan { scenarios: Vec::new(), ..plan }, emit, Some(self)).await
    }

    pub(super) fn take(&self, target: &Target) -> Option<Ready> {
        self.0.lock().unwrap().remove(&target.name)
    }

    pub(super) fn put(&self, target: &Target, site: &Arc<Site>, setup: &Option<Arc<Stage>>) {
        self.0.lock().unwrap().insert(target.name.clone(), (site.clone(), setup.clone()));
    }
}
