//! Objects that tests ask the keeper to apply: a test's own, and those that stay for the whole run.

use std::collections::HashMap;

use serde_json::Value;
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::api::Request;
use crate::failure::{Failure, Result};
use crate::json::Json;
use crate::runner::Resident;
use crate::scenario::Project;
use crate::session::Settle;
use crate::steps::{MAIN, Stage};

/// The stage that owns what is installed, and each object as it was last applied.
#[derive(Default)]
pub struct Installs(Mutex<(Option<Stage>, HashMap<String, Value>)>);

impl Installs {
    /// Tests that ask at the same time all wait until the objects are in force.
    pub async fn add(&self, resident: &Resident, project: &Project, mut objects: Vec<Value>) -> Result<()> {
        let (stage, applied) = &mut *self.0.lock().await;
        let key = |object: &Value| format!("{} {} {}", object["apiVersion"], object.namespace(), object.label());
        objects.retain(|object| applied.get(&key(object)) != Some(object));
        let stage = match stage {
            Some(stage) => stage,
            None => {
                let stage = stage.insert(resident.stage(project, "installed"));
                stage.join(MAIN, &resident.site().await?).await?;
                stage
            }
        };
        send(stage, &objects, None).await?;
        applied.extend(objects.into_iter().map(|object| (key(&object), object)));
        Ok(())
    }

    pub async fn take(&self) -> Option<Stage> {
        self.0.lock().await.0.take()
    }
}

pub async fn apply(stage: &Stage, objects: &[Value]) -> Result<()> {
    send(stage, objects, Some(&stage.namespace)).await
}

/// `usual_namespace` is for objects that name none.
async fn send(stage: &Stage, objects: &[Value], usual_namespace: Option<&str>) -> Result<()> {
    let (session, deadline) = (stage.session(MAIN)?, Instant::now() + stage.timeout);
    let send_one = async |object: &Value| {
        stage.log.secrets.learn_within(object);
        session.settle(Settle::Prerequisites, deadline).await?;
        let resource = session.api.resource_of(object).await?;
        let namespace = Some(object.namespace()).filter(|own| !own.is_empty()).or(usual_namespace);
        if resource.namespaced && namespace.is_none() {
            let hint = "what is installed is every test's; `apply` puts an object in this test's namespace";
            return Err(Failure::invalid("it names no namespace").hint(hint));
        }
        let route = resource.route(namespace.unwrap_or_default()).named(object.name());
        crate::steps::require_name(&route, object)?;
        let request = Request::apply(&route, object, "kubetrial").query("fieldValidation", "Strict");
        session.send(request).await?.into_body()
    };
    for object in objects {
        let doing = format!("cannot apply {}", object.label());
        send_one(object).await.map_err(|it| it.while_doing(&doing).map_text(|text| stage.log.secrets.hide(text)))?;
    }
    session.settle(Settle::All, deadline).await
}
