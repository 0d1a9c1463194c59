//! A Google service account acts as a user by signing a claim to be that user (RFC 7523).

use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{RSA_PKCS1_SHA256, RsaKeyPair};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::pki_types::pem::PemObject;
use serde::Deserialize;
use serde_json::json;

use crate::model::Timestamp;
use crate::site::OAuth;
use crate::transport::{Error, Trouble};

pub(super) const GRANT: &str = "urn:ietf:params:oauth:grant-type:jwt-bearer";
const LIFETIME_SECONDS: i64 = 3600;

#[derive(Deserialize)]
struct KeyFile {
    client_email: String,
    private_key: String,
}

/// The signed claim, as a JSON Web Token.
pub(super) fn assertion(key_file: &str, user: &str, oauth: &OAuth, now: Timestamp) -> Result<String, Error> {
    let sign = || {
        let file: KeyFile = serde_json::from_str(key_file).ok()?;
        let key = PrivatePkcs8KeyDer::from_pem_slice(file.private_key.as_bytes()).ok()?;
        let key = RsaKeyPair::from_pkcs8(key.secret_pkcs8_der()).ok()?;
        let claims = json!({
            "iss": file.client_email,
            "sub": user,
            "scope": oauth.scope,
            "aud": oauth.token_url,
            "iat": now.as_second(),
            "exp": now.as_second() + LIFETIME_SECONDS,
        });
        let parts = [json!({ "alg": "RS256", "typ": "JWT" }), claims];
        let signed = parts.map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let mut signature = vec![0; key.public_modulus_len()];
        key.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), signed.as_bytes(), &mut signature).ok()?;
        Some(format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature)))
    };
    let unfit = "the service account's key is not a JSON key file with a `client_email` and an RSA `private_key`";
    sign().ok_or_else(|| Trouble::Local.because(unfit))
}
