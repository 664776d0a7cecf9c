//! A home that is missing, moved, badly copied or cleaned out, and what `doctor` says.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::*;

#[test]
fn a_home_that_goes_is_an_error_and_a_new_one_says_that_it_is_new() {
    let home = Home::new();
    let (me, aside) = (home.member(), home.scratch.path().join("aside"));
    let first = me.day(DAY);
    assert!(first["notice"].text().contains(home.path.to_str().unwrap()));
    assert!(first["say"].text().ends_with(first["notice"].text()));
    assert_eq!(me.eat(200, "lecso", NOON)["notice"], Value::Null);
    let yet_to_call = home.member();

    fs::rename(&home.path, &aside).unwrap();
    for client in [&me, &yet_to_call] {
        assert!(client.refused("unavailable", "get_day", json!({})).contains("has been moved"));
    }
    assert!(fails(home.command().arg("doctor")).contains("There is no diary in"));
    assert!(fails(home.command().args(["backup", "file"])).contains("There is no diary in"));
    assert!(!home.path.exists());

    assert!(home.member().day(DAY)["notice"].text().contains("new diary"));
    assert!(me.refused("unavailable", "get_day", json!({})).contains("replaced"));
    assert!(home.run(&["doctor"]).contains("Nothing is stored"));
    home.run(&["db", "stop"]);
    fs::remove_dir_all(&home.path).unwrap();
    fs::rename(&aside, &home.path).unwrap();
    assert_eq!(me.kcal(DAY), 400);
}

#[test]
fn a_socket_that_was_cleaned_away_comes_back() {
    for name in ["short".into(), "long".repeat(30)] {
        let home = Home::named(&name).used();
        let folder = home.layout().socket_folder().unwrap();
        fs::remove_file(folder.join(".s.PGSQL.5432")).unwrap();
        if folder != home.layout().server_folder().canonicalize().unwrap() {
            fs::remove_dir_all(folder).unwrap();
        }
        assert_eq!(race(&[home.member(), home.member()], |member| member.kcal(DAY)), [400, 400]);
    }
}

#[test]
fn a_copy_that_lost_its_modes_owners_and_empty_folders_opens() {
    let (home, copy) = (Home::new().used(), Home::new());
    home.run(&["db", "stop"]);
    let careless = r#"cp -RL "$0" "$1" && chmod -R go+rX "$1" && find "$1" -type d -empty -delete && chmod 700 "$1""#;
    succeeds(Command::new("sh").args(["-c", careless]).args([&home.path, &copy.path]));
    fs::set_permissions(copy.scratch.path(), fs::Permissions::from_mode(0o711)).unwrap();
    assert_eq!(copy.member().eat(100, "ugali", NOON)["day"]["totals"]["kcal"], 600);
    assert_eq!(fs::metadata(copy.layout().server_folder()).unwrap().permissions().mode() & 0o777, 0o700);
    assert!(copy.run(&["db", "stop"]).contains("Stopped"));
}

#[test]
fn doctor_gives_a_cure_and_never_itself() {
    let (world, home) = (World::new(), Home::new().used());
    home.run(&["db", "stop"]);
    fs::write(home.layout().data().join("global/pg_control"), "damaged").unwrap();
    World::admin(&format!("alter database {} set default_transaction_read_only = on", world.name));
    let at = |url: String| {
        let mut command = world.command("me");
        command.env("MACROMCP_DATABASE_URL", url);
        command
    };
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (mut command, cure) in [
        (home.command(), format!("restore {}", home.backups().pop().unwrap().display())),
        (world.command("me"), "read-only".into()),
        (at(format!("postgres://me@{closed}/diary")), "Start that Postgres".into()),
        (at(world.url.replace(&world.name, "absent")), "Create it".into()),
    ] {
        let printed = fails(command.arg("doctor"));
        assert!(printed.contains(&cure) && !printed.contains(" doctor"), "{printed}");
    }
}
