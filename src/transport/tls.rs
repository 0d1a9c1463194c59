//! Whom we trust: the system's roots, read once and only when TLS is used, plus a `ca_file`.

use std::io;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{CertificateError, ClientConfig, RootCertStore};

use super::{Error, Trouble};

static SYSTEM_ROOTS: LazyLock<RootCertStore> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    roots
});

/// Reads `ca_file` anew, so that a replaced one counts from the next connection on.
pub(super) async fn config(ca_file: Option<&Path>) -> Result<ClientConfig, Error> {
    let ca_file = ca_file.map(Path::to_owned);
    let load = move || {
        let mut roots = SYSTEM_ROOTS.clone();
        if let Some(path) = ca_file {
            let pem = std::fs::read(&path).map_err(|error| Error::on_disk("read the ca_file", &path, &error))?;
            let (added, _) = roots.add_parsable_certificates(CertificateDer::pem_slice_iter(&pem).flatten());
            if added == 0 {
                return Err(Trouble::Local.because(format!("the ca_file {} holds no PEM certificate", path.display())));
            }
        }
        trusting(roots)
    };
    tokio::task::spawn_blocking(load).await.map_err(|error| Trouble::Local.because(error))?
}

pub(super) fn trusting(roots: RootCertStore) -> Result<ClientConfig, Error> {
    let builder = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().map_err(|error| Trouble::Tls.because(error))?;
    Ok(builder.with_root_certificates(roots).with_no_client_auth())
}

/// Says what to do about a failed handshake.
pub(super) fn explain(error: &io::Error) -> Error {
    let Some(cause) = error.get_ref().and_then(|inner| inner.downcast_ref::<rustls::Error>()) else {
        return Trouble::Unreachable.because(format!("the connection ended during the TLS handshake: {error}"));
    };
    Trouble::Tls.because(match cause {
        rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer | CertificateError::BadSignature) => {
            "its certificate comes from an authority that this machine does not trust; \
             if that is your own, name its certificate in `ca_file`"
                .to_owned()
        }
        rustls::Error::InvalidCertificate(why @ CertificateError::NotValidForNameContext { .. }) => {
            format!("{why}; set `host` to a name that the certificate has")
        }
        rustls::Error::InvalidCertificate(why) if format!("{why:?}").contains("CaUsedAsEndEntity") => {
            "its certificate is marked as an authority's, as `openssl req -x509` does by default; give the server \
             one with basicConstraints=CA:FALSE and a subjectAltName, and name it or its issuer in `ca_file`"
                .to_owned()
        }
        rustls::Error::InvalidMessage(_) => "this port does not start with TLS; try tls = \"starttls\"".to_owned(),
        other => format!("the TLS handshake failed: {other}"),
    })
}
