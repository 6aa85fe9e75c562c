//! Cleans up after each scenario of a lane, and after the last one gives up the cluster.

use std::sync::Arc;
use std::time::Duration;

use super::Event;
use super::lane::{Lane, Turn};
use crate::failure::Result;
use crate::scenario::Scenario;
use crate::session::{Session, Site};
use crate::steps::{MAIN, Stage};

const CLOSING_PATIENCE: Duration = Duration::from_secs(30);

impl Lane {
    /// Cleans up; while others share the cluster, in the background.
    pub async fn leave(self: &Arc<Self>, scenario: &Scenario, stage: Stage, turn: Turn) {
        let (lane, name) = (self.clone(), scenario.name.clone());
        // kuttl leaves what commands make, so a test that is still running may be using the same objects.
        if turn == Turn::Shared && self.group.is_some() && footprint(&stage) != (0, 0) {
            return self.put_off.lock().unwrap().push((name, stage));
        }
        let tidy = async move { lane.tidy(&name, &stage, turn).await };
        if turn == Turn::Shared { drop(self.tidying.spawn(tidy)) } else { tidy.await }
    }

    /// Background commands end last, since they may be what removes a finalizer.
    pub async fn tidy(&self, name: &str, stage: &Stage, turn: Turn) {
        let cleaned = self.clean_main(name, stage, turn).await;
        let mut results = vec![cleaned.inspect_err(|_| self.site.iter().for_each(|site| site.leave_behind()))];
        for (_, session) in stage.sessions().iter().filter(|(name, it)| *name != MAIN && !it.site.cluster.is_own()) {
            results.push(self.leave_joined(session, stage.timeout).await.inspect_err(|_| session.site.leave_behind()));
        }
        for site in stage.strike().await {
            results.push(self.close_site(&site).await);
        }
        for failure in results.into_iter().filter_map(Result::err) {
            self.report(
                failure
                    .while_doing(&format!("cannot clean up after {name}"))
                    .map_text(|text| stage.log.secrets.hide(text)),
            );
        }
    }

    async fn leave_joined(&self, session: &Arc<Session>, patience: Duration) -> Result<()> {
        if self.run.settings.host.keep {
            return Ok(());
        }
        let own = async { session.undo(patience, false).await?.finish(&session.site.cluster, patience).await };
        let (own, sentinels) = tokio::join!(own, session.site.remove_sentinels(CLOSING_PATIENCE));
        own.and(sentinels)
    }

    async fn clean_main(&self, name: &str, stage: &Stage, turn: Turn) -> Result<()> {
        let Ok(session) = stage.session(MAIN) else { return Ok(()) };
        let cluster = &session.site.cluster;
        if self.run.settings.host.keep && turn != Turn::Alone {
            session.site.leave_behind();
            (self.run.emit)(Event::Note(format!("kept the namespace {} of {name}", stage.namespace)));
            return session.revive_nodes(stage.timeout).await;
        }
        let has_controller = stage.has_background() || self.setup.as_deref().is_some_and(Stage::has_background);
        let is_needless = cluster.is_own()
            && !has_controller
            && turn != Turn::Alone
            && !self.stays_warm
            && session.can_be_left(turn == Turn::Last);
        let is_futile = !self.stays_warm
            && cluster.local().is_some()
            && self.run.settings.host.interrupted.is_cancelled()
            && !has_controller;
        let is_setup = self.setup.as_deref().is_some_and(|setup| std::ptr::eq(setup, stage));
        let is_unwanted = cluster.is_own() && self.group.as_ref().is_some_and(|group| group.leaves_all || is_setup);
        if is_needless || is_futile || is_unwanted {
            return Ok(());
        }
        if let Some(litter) = self.litter.as_ref().filter(|_| turn == Turn::Shared && !has_controller)
            && session.footprint() == (0, 0)
            && session.can_be_left(false)
        {
            let namespace = session.abandon().await;
            litter.lock().unwrap().add(namespace, stage.timeout);
            return Ok(());
        }
        let clean = async {
            let ending = session.undo(stage.timeout, turn == Turn::Alone).await?;
            if stage.has_background() {
                return ending.finish(cluster, stage.timeout).await;
            }
            self.ending.lock().unwrap().add(ending, stage.timeout);
            Ok(())
        };
        tokio::select! {
            biased;
            _ = cluster.death() => Ok(()),
            result = clean => result,
        }
    }

    pub async fn finish_tidying(&self) {
        self.tidying.close();
        if self.site.as_ref().is_some_and(|site| site.cluster.local().is_none()) {
            (self.run.emit)(Event::CleaningUp);
        }
        self.tidying.wait().await;
        self.tidying.reopen();
        let mut put_off = std::mem::take(&mut *self.put_off.lock().unwrap());
        // Putting an object back after its maker has deleted it would make it anew.
        put_off.sort_by_key(|(_, stage)| footprint(stage).0 > 0);
        for (name, stage) in put_off.into_iter().rev() {
            self.tidy(&name, &stage, Turn::Last).await;
        }
        if self.stays_warm {
            self.await_all_endings().await;
        }
    }

    pub async fn await_all_endings(&self) {
        if let Some(site) = &self.site {
            self.await_endings(site)
                .await
                .unwrap_or_else(|failure| self.report(failure.while_doing("cannot clean up")));
        }
    }

    pub async fn close(&self) {
        let Some(site) = &self.site else { return };
        // Now, so that its namespace ends together with the others.
        let sentinels = site.remove_sentinels(CLOSING_PATIENCE);
        let (sentinels, scenarios) = tokio::join!(sentinels, self.await_endings(site));
        if let Some(setup) = &self.setup {
            self.tidy("setup", setup, Turn::Last).await;
        }
        let results = [sentinels, scenarios, self.await_endings(site).await];
        for failure in results.into_iter().filter_map(Result::err) {
            site.leave_behind();
            self.report(failure.while_doing("cannot clean up"));
        }
        self.close_site(site)
            .await
            .unwrap_or_else(|failure| self.report(failure.while_doing("cannot remove the cluster")));
    }

    pub async fn await_endings(&self, site: &Site) -> Result<()> {
        let ending = std::mem::take(&mut *self.ending.lock().unwrap());
        ending.finish(&site.cluster, Duration::ZERO).await
    }

    async fn close_site(&self, site: &Site) -> Result<()> {
        site.close().await.map(|kept| kept.into_iter().for_each(|note| (self.run.emit)(Event::Note(note))))
    }
}

fn footprint(stage: &Stage) -> (usize, usize) {
    stage.session(MAIN).map(|session| session.footprint()).unwrap_or_default()
}
