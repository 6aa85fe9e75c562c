//! A controller with a finalizer, for the cluster that `KUBECONFIG` names.

mod controller;
#[cfg(test)]
mod tests;

#[tokio::main]
async fn main() {
    let client = kube::Client::try_default().await.expect("a kubeconfig");
    controller::run(client, None).await
}
