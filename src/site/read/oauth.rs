//! Reads an `oauth` table, and fills in what its provider implies.

use std::path::Path;

use super::values;
use crate::site::entry::Entry;
use crate::site::{OAuth, OAuthFlow, OAuthProvider};

const MICROSOFT_USER_SCOPE: &str =
    "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access";

pub fn read(table: Entry, root: &Path) -> Option<OAuth> {
    let provider = match table.text("provider")? {
        "microsoft" => OAuthProvider::Microsoft,
        "google" => OAuthProvider::Google,
        _ => OAuthProvider::Other,
    };
    let flow_name = table.text("flow").unwrap_or_else(|| implied_flow(table, provider));
    let need = |key: &str| {
        if table.given(key).is_none() {
            table.name_error(format!("`oauth` needs `{key}` for the flow `{flow_name}`"));
        }
        table.get(key)
    };
    let url = |key: &str| match (table.given(key), known_url(provider, table.text("tenant"), key)) {
        (None, Some(known)) => Some(known),
        _ => need(key)?.parse(|url| match values::is_private_url(url)? {
            true => Ok(url.to_owned()),
            false => Err("tokens travel over https; http is only allowed towards loopback"),
        }),
    };
    if let Some(tenant) = table.get("tenant") {
        let is_plain =
            |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
        tenant.parse(|text| is_plain(text).then_some(()).ok_or("this is neither a tenant's id nor its domain"));
    }

    let flow = match flow_name {
        "client_credentials" => {
            if provider == OAuthProvider::Microsoft && table.given("token_url").is_none() {
                need("tenant");
            }
            need("client_secret").map(|_| OAuthFlow::ClientCredentials)
        }
        "device" => url("device_url").map(|device_url| OAuthFlow::Device { device_url }),
        "loopback" => url("auth_url").map(|auth_url| OAuthFlow::Loopback { auth_url }),
        _ => need("key").and_then(|key| Some(OAuthFlow::ServiceAccount { key: key.secret(root)? })),
    };
    let client_id = if flow_name == "service_account" { table.get("client_id") } else { need("client_id") };
    let scope = table.text("scope").unwrap_or(match (provider, flow_name) {
        (OAuthProvider::Microsoft, "client_credentials") => "https://outlook.office365.com/.default",
        (OAuthProvider::Microsoft, _) => MICROSOFT_USER_SCOPE,
        (OAuthProvider::Google, _) => "https://mail.google.com/",
        (OAuthProvider::Other, _) => "",
    });
    if provider == OAuthProvider::Google && flow_name == "client_credentials" {
        table.get("flow")?.error(("Google has no client credentials for mail", "use `loopback` or `service_account`"));
    }
    Some(OAuth {
        provider,
        client_id: client_id.and_then(Entry::as_str).unwrap_or_default().to_owned(),
        client_secret: table.get("client_secret").and_then(|secret| secret.secret(root)),
        token_url: url("token_url")?,
        flow: flow?,
        scope: scope.to_owned(),
    })
}

fn implied_flow(table: Entry, provider: OAuthProvider) -> &'static str {
    let has = |key| table.given(key).is_some();
    if has("key") {
        "service_account"
    } else if has("device_url") {
        "device"
    } else if has("auth_url") || provider == OAuthProvider::Google {
        "loopback"
    } else if has("client_secret") {
        "client_credentials"
    } else {
        "device"
    }
}

/// Google has no `device_url` here: its device flow refuses the scope for mail.
fn known_url(provider: OAuthProvider, tenant: Option<&str>, key: &str) -> Option<String> {
    let microsoft =
        |last| format!("https://login.microsoftonline.com/{}/oauth2/v2.0/{last}", tenant.unwrap_or("organizations"));
    match (provider, key) {
        (OAuthProvider::Microsoft, "token_url") => Some(microsoft("token")),
        (OAuthProvider::Microsoft, "device_url") => Some(microsoft("devicecode")),
        (OAuthProvider::Microsoft, _) => Some(microsoft("authorize")),
        (OAuthProvider::Google, "token_url") => Some("https://oauth2.googleapis.com/token".to_owned()),
        (OAuthProvider::Google, "auth_url") => Some("https://accounts.google.com/o/oauth2/v2/auth".to_owned()),
        _ => None,
    }
}
