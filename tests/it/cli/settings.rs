use std::fs;

use macromcp::settings::Settings;

use crate::support::*;

fn read(bytes: &[u8]) -> anyhow::Result<Settings> {
    let home = Home::new();
    let file = home.scratch.path().join("settings");
    fs::write(&file, bytes).unwrap();
    Settings::from_values([("HOME".into(), home.path.display().to_string())].into(), Some(&file))
}

#[test]
fn the_environment_beats_the_env_file_which_beats_the_home() {
    let home = Home::new();
    let file = home.scratch.path().join("settings");
    fs::create_dir(&home.path).unwrap();
    fs::write(home.path.join(".env"), "MACROMCP_USERNAME=home\nMACROMCP_LOG=info\nMACROMCP_IDLE_SECONDS=7").unwrap();
    fs::write(&file, format!("MACROMCP_HOME='{}'\nMACROMCP_USERNAME=file\nMACROMCP_LOG=off", home.path.display()))
        .unwrap();
    let settings = Settings::from_values([("USERNAME".into(), "environment".into())].into(), Some(&file)).unwrap();
    assert_eq!(
        (settings.username.unwrap(), settings.log.to_string(), settings.idle.as_secs()),
        ("environment".into(), "off".into(), 7)
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "# mine\nnot ours: {\nexport MACROMCP_USERNAME = \"Zoë\" # me\nMACROMCP_PG_BIN=\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ansi = encoding_rs::WINDOWS_1252.encode(clean).0.into();
    let marked = "\u{feff}MACROMCP_USERNAME=Zoë".into();
    for bytes in [clean.into(), clean.replace('\n', "\r\n").into(), marked, utf16, ansi] {
        let settings = read(&bytes).unwrap();
        assert_eq!((settings.username.as_deref(), settings.pg_bin), (Some("Zoë"), None));
    }
}

#[test]
fn a_bare_value_is_taken_as_it_is() {
    let settings = read(br"MACROMCP_USERNAME=Mary O'Neil \ $1#2 # the comment").unwrap();
    assert_eq!(settings.username.unwrap(), r"Mary O'Neil \ $1#2");
}

#[test]
fn a_bad_setting_is_named_without_its_secret() {
    for (bytes, named) in [
        (&b"\nMACROMCP_DATABASE_URL='postgres://me:secret@host"[..], "line 2"),
        (b"MACROMCP_USERNAME='secret\nMACROMCP_LOG=off # it's", "line 1"),
        (b"M\0A\0", "UTF-8"),
        (b"MACROMCP_TOOLSETS=diary,dairy", "dairy"),
        (b"MACROMCP_IDLE_SECONDS=soon", "MACROMCP_IDLE_SECONDS"),
    ] {
        let message = format!("{:#}", read(bytes).err().unwrap());
        assert!(message.contains(named) && !message.contains("secret"), "{message}");
    }
    assert!(read(b"MACROMCP_DATABSE_URL=x").unwrap().warnings[0].contains("MACROMCP_DATABSE_URL"));
}

#[test]
fn the_open_projects_settings_are_not_ours() {
    let (world, _me) = diary();
    let project = Home::new();
    fs::write(project.scratch.path().join(".env"), "MACROMCP_TOOLSETS=nonsense").unwrap();
    let mut command = world.command("${user_config.name}");
    command.current_dir(project.scratch.path()).envs([
        ("DATABASE_URL", "nonsense"),
        ("PGOPTIONS", "-c nonsense=1"),
        ("PGSSLMODE", "require"),
    ]);
    assert_eq!(Member::start(command).kcal(DAY), 0);
}
