//! Tokens from an OpenID provider, which here is a loopback server.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header};

use crate::support::*;

struct Provider {
    url: String,
    /// The published keys, and how often they were fetched.
    published: Arc<Mutex<(Vec<Value>, u32)>>,
}

fn new_key() -> EncodingKey {
    // PKCS #8 for Ed25519 is a fixed header and any 32 bytes.
    let der = format!("302e020100300506032b657004220420{}", macromcp::random::random_secret().unwrap());
    EncodingKey::from_ed_der(&hex::decode(der).unwrap())
}

impl Provider {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let provider =
            Self { url: format!("http://{}/realm/", listener.local_addr().unwrap()), published: Arc::default() };
        let (url, published) = (provider.url.clone(), provider.published.clone());
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let request: Vec<String> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
                let mut published = published.lock().unwrap();
                let body = if request[0].contains("/realm/.well-known/openid-configuration") {
                    json!({"issuer": url, "jwks_uri": format!("{url}keys")})
                } else {
                    published.1 += 1;
                    json!({"keys": published.0})
                };
                write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{body}").unwrap();
            }
        });
        provider
    }

    fn publish(&self, id: &str, key: &EncodingKey) {
        let public = json!(Jwk::from_encoding_key(key, Algorithm::EdDSA).unwrap()).with(json!({"kid": id}));
        self.published.lock().unwrap().0 = vec![json!({"kty": "unheard of"}), public];
    }

    fn claims(&self, changes: Value) -> Value {
        let mut claims =
            json!({"iss": self.url, "aud": ["diary", "other"], "sub": "idp|1", "exp": 4_000_000_000u64}).with(changes);
        claims.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        claims
    }
}

fn signed(id: &str, algorithm: Algorithm, key: &EncodingKey, claims: &Value) -> String {
    let mut header = Header::new(algorithm);
    header.kid = Some(id.into());
    jsonwebtoken::encode(&header, claims, key).unwrap()
}

struct Setting {
    provider: Provider,
    key: EncodingKey,
    remote: Remote,
    name: String,
    world: World,
}

impl Setting {
    fn new() -> Self {
        let (world, provider, key) = (World::new(), Provider::start(), new_key());
        provider.publish("one", &key);
        let name = world.add("UTC", None);
        let command = || {
            let mut command = world.command("");
            command.env("MACROMCP_OIDC_ISSUER", &provider.url).env("MACROMCP_OIDC_AUDIENCE", "diary");
            command
        };
        succeeds(command().args(["user", "link", &name, "idp|1"]));
        let setting = Self { remote: Remote::start(command(), &[]), provider, key, name, world };
        assert_eq!(setting.status(json!({})), 200);
        setting
    }

    fn status(&self, changes: Value) -> u16 {
        self.remote.knock(&signed("one", Algorithm::EdDSA, &self.key, &self.provider.claims(changes))).status
    }
}

#[test]
fn a_linked_subject_gets_in_on_cached_keys_and_a_new_key_is_picked_up() {
    let setting = Setting::new();
    let Setting { provider, remote, world, name, .. } = &setting;
    assert_eq!((setting.status(json!({"aud": "diary"})), provider.published.lock().unwrap().1), (200, 1));
    assert_eq!(
        send(remote.get("/.well-known/oauth-protected-resource")).json()["authorization_servers"][0],
        provider.url
    );
    assert_eq!(remote.knock(&world.run(&["token", "create", name])).status, 200);

    let next = new_key();
    provider.publish("two", &next);
    wait_until("the new key works", || {
        remote.knock(&signed("two", Algorithm::EdDSA, &next, &provider.claims(json!({})))).status == 200
    });
    assert_eq!(provider.published.lock().unwrap().1, 2);
    assert_eq!(setting.status(json!({})), 401);
}

#[test]
fn another_issuer_is_refused() {
    let setting = Setting::new();
    assert_eq!(
        [json!("https://other.example/"), Value::Null].map(|issuer| setting.status(json!({"iss": issuer}))),
        [401; 2]
    );
    setting.world.sql("update outside_subjects set issuer = 'https://earlier.example/'");
    assert_eq!(setting.status(json!({})), 401);
}

#[test]
fn a_link_made_without_an_issuer_belongs_to_the_first_that_uses_it() {
    let setting = Setting::new();
    let issuer = || setting.world.sql("select issuer from outside_subjects where subject = 'idp|2'");
    setting.world.run(&["user", "link", &setting.name, "idp|2"]);
    assert_eq!((issuer(), setting.status(json!({"sub": "idp|2"}))), (String::new(), 200));
    setting.world.run(&["user", "link", &setting.name, "idp|2"]);
    assert_eq!(issuer(), setting.provider.url);
}

#[test]
fn another_audience_is_refused() {
    let setting = Setting::new();
    assert_eq!(
        [json!("other"), json!([]), Value::Null].map(|audience| setting.status(json!({"aud": audience}))),
        [401; 3]
    );
}

#[test]
fn an_expired_endless_or_early_token_is_refused() {
    let (setting, now) = (Setting::new(), jsonwebtoken::get_current_timestamp());
    assert_eq!(
        [json!({"exp": now - 10}), json!({"exp": null}), json!({"nbf": now + 3600})]
            .map(|claims| setting.status(claims)),
        [401; 3]
    );
}

#[test]
fn an_unsigned_or_wrongly_signed_token_is_refused() {
    let setting = Setting::new();
    let claims = setting.provider.claims(json!({}));
    let unsigned = [json!({"alg": "none", "kid": "one"}), claims.clone()]
        .map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()))
        .join(".")
        + ".";
    let public = setting.provider.published.lock().unwrap().0[1].to_string();
    let stripped = signed("one", Algorithm::EdDSA, &setting.key, &claims).rsplit_once('.').unwrap().0.to_owned() + ".";
    let by_public_key = signed("one", Algorithm::HS256, &EncodingKey::from_secret(public.as_bytes()).unwrap(), &claims);
    for token in [unsigned, stripped, by_public_key, signed("one", Algorithm::EdDSA, &new_key(), &claims)] {
        assert_eq!(setting.remote.knock(&token).status, 401, "{token}");
    }
}

#[test]
fn an_unknown_or_unlinked_subject_is_refused() {
    let setting = Setting::new();
    assert_eq!(setting.status(json!({"sub": setting.name})), 401);
    let other = setting.world.add("UTC", None);
    assert!(fails(setting.world.command("").args(["user", "link", &other, "idp|1"])).contains("another member"));
    setting.world.run(&["user", "unlink", &setting.name]);
    assert_eq!(setting.status(json!({})), 401);
    assert!(
        fails(setting.world.command("").env("MACROMCP_OIDC_ISSUER", &setting.provider.url).arg("serve"))
            .contains("OIDC_AUDIENCE")
    );
}
