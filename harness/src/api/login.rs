//! Clients with the kubeconfig's credentials, which are renewed when they run out.

use std::collections::HashMap;
use std::time::Duration;

use jiff::Timestamp;
use kube::config::AuthInfo;
use secrecy::ExposeSecret;
use tokio::sync::Mutex;

use super::{Request, plugin, root_cause};
use crate::failure::{Failure, Result};
use crate::secrets::Secrets;

/// As often as kubectl reads a token file again.
const TOKEN_FILE_LIFE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Own,
    /// Without the kubeconfig's own `as` and `as-groups`, which would be added to the request's.
    Impersonator,
    Anonymous,
}

pub(super) struct Login {
    config: kube::Config,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// With the credentials themselves in the place of their source.
    user: Option<AuthInfo>,
    expiry: Option<Timestamp>,
    clients: HashMap<Role, kube::Client>,
    /// What a file or a plug-in gave.
    secrets: Secrets,
}

impl Login {
    pub fn new(config: kube::Config) -> Self {
        Self { config, state: Mutex::default() }
    }

    /// `secrets` learns the credentials.
    pub async fn client(&self, request: &Request, secrets: &Secrets) -> Result<kube::Client> {
        let role = match request.is_as_another() {
            _ if request.anonymous => Role::Anonymous,
            true if self.config.auth_info.impersonate.is_some() => Role::Impersonator,
            _ => Role::Own,
        };
        let state = &mut *self.state.lock().await;
        if state.user.is_none() || state.expiry.is_some_and(|expiry| expiry <= Timestamp::now()) {
            let (user, expiry) = credentials(self.config.auth_info.clone(), &state.secrets).await?;
            (state.user, state.expiry) = (Some(user), expiry);
            state.clients.clear();
        }
        secrets.learn_from(&state.secrets);
        if let Some(client) = state.clients.get(&role) {
            return Ok(client.clone());
        }
        let mut config = self.config.clone();
        config.auth_info = state.user.clone().filter(|_| role != Role::Anonymous).unwrap_or_default();
        if role == Role::Impersonator {
            let user = &mut config.auth_info;
            (user.impersonate, user.impersonate_uid, user.impersonate_groups, user.impersonate_user_extra) =
                Default::default();
        }
        let client = kube::Client::try_from(config).map_err(|error| {
            let url = &self.config.cluster_url;
            Failure::unchecked(format!("cannot use the credentials for {url}: {}", root_cause(&error)))
        })?;
        Ok(state.clients.entry(role).or_insert(client).clone())
    }

    /// The server refused the credentials, so their source is asked again before the next request.
    pub async fn expire(&self) {
        let user = &self.config.auth_info;
        if user.exec.is_some() || user.token_file.is_some() {
            self.state.lock().await.user = None;
        }
    }
}

/// Not left to kube, which runs a plug-in three times for each client, never renews its certificate, and sends a
/// token file's last newline.
async fn credentials(mut user: AuthInfo, secrets: &Secrets) -> Result<(AuthInfo, Option<Timestamp>)> {
    let (file, exec) = (user.token_file.take(), user.exec.take());
    let has_certificate = user.client_certificate.is_some() || user.client_certificate_data.is_some();
    let expiry = match (file, exec) {
        (Some(file), _) => {
            match std::fs::read_to_string(&file) {
                Ok(token) => user.token = Some(token.trim().into()),
                Err(_) if user.token.is_some() => {}
                Err(error) => return Err(Failure::unchecked(format!("cannot read the token file {file}: {error}"))),
            }
            Some(Timestamp::now() + TOKEN_FILE_LIFE)
        }
        (None, Some(exec)) if user.token.is_none() && user.username.is_none() && !has_certificate => {
            plugin::run(&exec, &mut user).await?
        }
        _ => return Ok((user, None)),
    };
    user.token.iter().for_each(|token| secrets.learn(token.expose_secret()));
    user.client_key_data.iter().for_each(|key| secrets.learn_encoded("key", key.expose_secret()));
    Ok((user, expiry))
}
