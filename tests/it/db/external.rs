//! `MACROMCP_DATABASE_URL`, against a server of the test's own on loopback.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use crate::support::*;

#[test]
fn tls_is_verified_and_a_database_that_was_down_recovers_by_itself() {
    let server = Home::new();
    server.layout().create().unwrap();
    fs::write(server.layout().file("password"), "sesame").unwrap();
    let url = server.run(&["db", "url"]).trim().to_owned();
    let [ours, strangers] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap());
    let owner = fs::metadata(server.layout().data()).unwrap().uid();
    for (name, pem) in [
        ("server.crt", ours.cert.pem()),
        ("server.key", ours.signing_key.serialize_pem()),
        ("other.crt", strangers.cert.pem()),
    ] {
        let path = server.layout().data().join(name);
        fs::write(&path, pem).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        chown(&path, Some(owner), None).unwrap();
    }

    let client = Home::new();
    let trusting = |root: &str| {
        let mut command = client.command();
        let root = server.layout().data().join(root);
        command.env("MACROMCP_DATABASE_URL", format!("{url}?sslmode=verify-full&sslrootcert={}", root.display()));
        command
    };
    let me = Member::start(trusting("server.crt"));
    let message = me.refused("unavailable", "get_day", json!({}));
    assert!(message.contains("TLS") && !message.contains("sesame"), "{message}");

    run_sql(&url, "alter system set ssl = on").unwrap();
    run_sql(&url, "select pg_reload_conf()").unwrap();
    wait_until("the server offers TLS", || me.try_call("get_day", json!({})).is_ok());
    me.eat(200, "lecso", NOON);
    assert!(succeeds(trusting("server.crt").arg("doctor")).contains("with TLS"));
    let refusal = Member::start(trusting("other.crt")).refused("unavailable", "get_day", json!({}));
    assert!(refusal.contains("sslrootcert=FILE") && refusal.contains("To opt out"), "{refusal}");
    assert!(!client.path.exists());
}

#[test]
fn a_database_that_is_down_is_unavailable_until_it_is_back() {
    let (world, me) = diary();
    me.eat(200, "lecso", NOON);
    let name = &world.name;
    World::admin(&format!("alter database {name} allow_connections false"));
    World::admin(&format!("select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = '{name}'"));
    me.refused("unavailable", "log_food", meal(&[weighed(10, "ugali")]));
    World::admin(&format!("alter database {name} allow_connections true"));
    assert_eq!(me.kcal(DAY), 400);
}

#[test]
fn a_malformed_url_is_named_without_its_password() {
    let printed =
        fails(Home::new().command().env("MACROMCP_DATABASE_URL", "mysql://me:sesame@127.0.0.1/x").arg("doctor"));
    assert!(printed.contains("not a Postgres URL") && !printed.contains("sesame"), "{printed}");
}
