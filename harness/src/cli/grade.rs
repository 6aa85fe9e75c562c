//! `kubetrial grade`.

use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use futures::{StreamExt, stream};
use serde_json::json;

use super::learner::{Assignment, LearnerFlags, say};
use super::{Stop, block_on};
use crate::course::exercise::GRADING_WAIT;
use crate::course::exercise::grade::grade;
use crate::course::exercise::marks::{Marks, Standing, Status};
use crate::exit::Exit;
use crate::failure::Result;
use crate::report::marks::text;
use crate::session::{Access, Site};
use crate::steps::Settings;

const EXERCISES_AT_ONCE: usize = 16;

#[derive(Args)]
pub struct Grade {
    /// The share of the points that passes, in percent
    #[arg(long, value_name = "PERCENT", default_value = "100", value_parser = percentage)]
    pass_mark: f64,
    /// Print the marks as JSON
    #[arg(long)]
    json: bool,
    /// How long a check with no `timeout` may wait to come true [default: 1s]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    wait: Option<Duration>,
    #[command(flatten)]
    learner: LearnerFlags,
}

fn percentage(text: &str) -> Result<f64, String> {
    match text.trim_end_matches('%').parse::<f64>() {
        // 0.7 is more likely meant as 70%, and would pass nearly everybody.
        Ok(percent) if (1.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("expected a percentage from 1 to 100, such as 66 or 66%".into()),
    }
}

fn duration(text: &str) -> Result<Duration, String> {
    crate::steps::grammar::duration(&text.into()).ok_or_else(|| "expected a duration, such as 0s or 30s".into())
}

impl Grade {
    pub fn execute(self) -> Result<Exit, Stop> {
        let Some(assignment) = self.learner.assignment()? else { return Ok(Exit::NothingRan) };
        let host = &assignment.host;
        let marks = match block_on(host, host.unless_interrupted(self.mark(&assignment)))? {
            Ok(marks) => marks,
            Err(_) if host.interrupted.is_cancelled() => return Ok(Exit::Interrupted),
            Err(failure) => {
                if self.json {
                    say(&format!("{:#}", json!({"result": Standing::Unchecked, "error": failure.message})));
                }
                return Err(failure.into());
            }
        };
        say(&if self.json { serde_json::to_string_pretty(&marks).map_err(anyhow::Error::from)? } else { text(&marks) });
        Ok(match marks.result {
            _ if marks.checks().any(|check| check.status == Status::Invalid) => Exit::Invalid,
            Standing::Passed => Exit::Passed,
            Standing::Failed => Exit::Failed,
            Standing::Unchecked => Exit::Unchecked,
        })
    }

    async fn mark(&self, assignment: &Assignment) -> Result<Marks> {
        let (host, access) = (assignment.host.clone(), Access::ReadOnly);
        let site = Site::open(&assignment.target, &host, access).await?;
        // Anybody may read the version. This is the first request that shows the credentials to be good.
        site.cluster.api.discovery().await.map_err(|failure| failure.while_doing("cannot use the cluster"))?;
        let (settings, wait) =
            (Arc::new(Settings { host, access, ..Settings::default() }), self.wait.unwrap_or(GRADING_WAIT));
        let all = assignment.exercises.iter().filter_map(|it| Some(grade(it, it.exercise()?, &site, &settings, wait)));
        let exercises = stream::iter(all).buffered(EXERCISES_AT_ONCE).collect().await;
        site.close().await?;
        Ok(Marks::new(site.cluster.info.clone(), exercises, self.pass_mark))
    }
}
