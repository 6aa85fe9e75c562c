//! A watch for background work, which no error ends.

use std::time::Duration;

use serde_json::Value;

use super::{Api, Change, Request, Watch};

pub enum News<'a> {
    /// Every object there is; any other is gone.
    All(Vec<&'a Value>),
    Changed(&'a Value),
    Gone(&'a Value),
}

/// Tells `hear` about the objects of a list for ever, through any error.
pub async fn follow(api: &Api, list: Request, mut hear: impl FnMut(News)) {
    loop {
        if let Ok(mut watch) = Watch::start(api, list.clone()).await {
            hear(News::All(watch.objects().collect()));
            while let Ok(change) = watch.next().await {
                match change {
                    Change::Event { kind, object } if kind == "DELETED" => hear(News::Gone(&object)),
                    Change::Event { object, .. } => hear(News::Changed(&object)),
                    Change::Gap => hear(News::All(watch.objects().collect())),
                }
            }
        }
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}
