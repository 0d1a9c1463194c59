//! Connects to PostgreSQL. No error holds the URL, since that may have the password in it.

use std::net::IpAddr;
use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions, PgSslMode};
use sqlx::{ConnectOptions, Connection, PgConnection, PgPool, Row};

use super::{Result, StoreError};

const CONNECT_WAIT: Duration = Duration::from_secs(4);
/// No server restarts this quickly, so a connection that was used so recently is not tested before its next use.
const TRUSTED_IDLE: Duration = Duration::from_millis(20);
/// Our queries look rows up by key, and a burst of mail makes the tables grow faster than their statistics. Left to
/// itself, PostgreSQL would plan a scan while a table is small, and keep that plan as the table grows.
const PLAN_BY_KEY: &str = "SET jit = off; SET enable_seqscan = off; SET enable_bitmapscan = off;
                           SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off";

/// Reads a URL. Unless it says otherwise, a server on another machine must show a valid certificate for its name.
pub(super) fn options(url: &str) -> Result<PgConnectOptions> {
    // The parser's own message could quote a part of the password.
    let malformed = "the database's URL is not of the form postgres://USER:PASSWORD@HOST:PORT/NAME \
                     (write characters such as @, / and # in a password as %40, %2F and %23)";
    let mut options: PgConnectOptions = url.parse().map_err(|_| StoreError::Unusable(malformed.into()))?;
    let is_chosen = setting(url, &["sslmode", "ssl-mode"], "PGSSLMODE").is_some();
    // `hostaddr` says where to connect, whatever the host's name is.
    let server = setting(url, &["hostaddr"], "PGHOSTADDR").unwrap_or_else(|| options.get_host().to_owned());
    if !is_chosen && options.get_socket().is_none() && !is_local(&server) {
        options = options.ssl_mode(PgSslMode::VerifyFull);
    }
    // We store no floats, and PgBouncer refuses a client that sends this setting.
    let options = options.extra_float_digits(None);
    Ok(options.application_name("routeslip").statement_cache_capacity(200).disable_statement_logging())
}

/// What the URL's query gives under one of these keys, or else the environment under `variable`.
fn setting(url: &str, keys: &[&str], variable: &str) -> Option<String> {
    let pairs = url.split_once('?').into_iter().flat_map(|(_, query)| query.split('&'));
    let in_url = pairs.filter_map(|pair| pair.split_once('=')).rfind(|(key, _)| keys.contains(key));
    let from_environment = || std::env::var(variable).ok().filter(|value| !value.is_empty());
    in_url.map(|(_, value)| value.to_owned()).or_else(from_environment)
}

fn is_local(host: &str) -> bool {
    let is_socket = host.starts_with('/');
    let is_loopback = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
    is_socket || is_loopback || host.eq_ignore_ascii_case("localhost")
}

/// Which database it is, with no password.
pub(super) fn describe(options: &PgConnectOptions) -> String {
    let host = options.get_socket().map_or_else(|| options.get_host().to_owned(), |path| path.display().to_string());
    let (user, port) = (options.get_username(), options.get_port());
    format!("postgres://{user}@{host}:{port}/{}", options.get_database().unwrap_or(user))
}

pub(super) async fn connect(options: &PgConnectOptions) -> Result<PgPool> {
    let pool = PgPoolOptions::new().max_connections(8).acquire_timeout(CONNECT_WAIT).test_before_acquire(false);
    let pool = pool.before_acquire(|link, about| {
        Box::pin(async move { Ok(about.idle_for < TRUSTED_IDLE || link.ping().await.is_ok()) })
    });
    let pool = pool
        .after_connect(|link, _| Box::pin(async move { sqlx::Executor::execute(link, PLAN_BY_KEY).await.map(drop) }));
    let pool = pool.connect_lazy_with(options.clone());
    // The pool retries a refused connection without saying why. If it is slow, a connection of our own finds the cause.
    let cause = async {
        tokio::time::sleep(Duration::from_millis(500)).await;
        match options.connect().await {
            Ok(_) => std::future::pending().await,
            Err(error) => error,
        }
    };
    let (mut one, mut other) = tokio::select! {
        links = async { tokio::try_join!(pool.acquire(), pool.acquire()) } => links?,
        error = cause => return Err(error.into()),
    };
    refuse_shared_sessions(&mut one, &mut other).await?;
    tokio::join!(one.return_to_pool(), other.return_to_pool());
    Ok(pool)
}

/// Prepared statements, settings and `LISTEN` belong to a session, so each connection needs one of its own. A pooler in
/// transaction mode gives itself away: one connection changes its session, or two connections get the same.
async fn refuse_shared_sessions(one: &mut PgConnection, other: &mut PgConnection) -> Result<()> {
    let first = session_of(one).await?;
    // The third look catches a pooler that has just opened a further session, and gave it to the other by chance.
    if session_of(one).await? == first && session_of(other).await? != first && session_of(one).await? == first {
        return Ok(());
    }
    Err(StoreError::Unusable(
        "the database is behind a pooler in transaction or statement mode, and routeslip needs whole sessions. \
         In PgBouncer, set `pool_mode = session` for this database; or connect to PostgreSQL directly"
            .into(),
    ))
}

/// The query is not prepared, since that is what such a pooler breaks.
async fn session_of(link: &mut PgConnection) -> Result<i32> {
    Ok(sqlx::Executor::fetch_one(link, "SELECT pg_backend_pid()").await?.try_get(0)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_certificate_is_checked_unless_the_server_is_local_or_the_url_says_otherwise() {
        let cases = [
            ("postgres://me@db.example.com/desk", true),
            ("postgres://me@192.0.2.7/desk", true),
            ("postgres://me@localhost.example.com/desk", true),
            ("postgres://me@localhost/desk?host=db.example.com", true),
            ("postgres://me@localhost/desk?hostaddr=192.0.2.7", true),
            ("postgres://me:sslmode=disable@db.example.com/desk?sslrootcert=ca.pem", true),
            ("postgres://me@db.example.com/desk?sslmode=require", false),
            ("postgres://me@db.example.com/desk?application_name=x&ssl-mode=disable", false),
            ("postgres://me@localhost/desk", false),
            ("postgres://me@127.0.0.1:5433/desk", false),
            ("postgres://me@[::1]/desk", false),
            ("postgres://me@db.example.com/desk?host=/run/postgresql", false),
        ];
        for (url, is_checked) in cases {
            assert_eq!(matches!(options(url).unwrap().get_ssl_mode(), PgSslMode::VerifyFull), is_checked, "{url}");
        }
    }
}
