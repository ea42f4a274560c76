//! `--out` on files that several users share. Only root can set most of this up.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;

use rustix::fs::{XattrFlags, getxattr, setxattr};

use crate::sandbox::{Sandbox, skip};

const ACCESS_ACL: &str = "system.posix_acl_access";
const DEFAULT_ACL: &str = "system.posix_acl_default";
/// The user and the group that the command runs as.
const WRITER: u32 = 1234;

/// With `shared/old`, after `setup` has run in `shared`.
fn sandbox(setup: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!("mkdir -m 777 shared; cd shared; echo precious > old; {setup}"));
    sandbox
}

fn sandbox_for_two_users(setup: &str) -> Option<Sandbox> {
    if !rustix::process::geteuid().is_root() {
        skip("--out as another user, which takes root");
        return None;
    }
    let sandbox = sandbox(setup);
    // The build folder may be closed to the other user.
    sandbox.stdout("cp \"$(command -v sudoku-transpose)\" .; chmod -R a+rX sudoku-transpose fixtures; chmod 755 .");
    Some(sandbox)
}

/// The status and stderr.
fn replace_as_writer(sandbox: &Sandbox) -> (i32, String) {
    let script = "./sudoku-transpose -q --error-format short fixtures/solved.txt -o shared/old";
    let output = sandbox.shell(script).uid(WRITER).gid(WRITER).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn owner_group_and_mode(sandbox: &Sandbox) -> (u32, u32, u32) {
    let metadata = fs::metadata(sandbox.path("shared/old")).unwrap();
    (metadata.uid(), metadata.gid(), metadata.mode() & 0o7777)
}

/// The owner and `WRITER` may read and write, and the file's group has `group_rights`.
fn acl(group_rights: u16) -> Vec<u8> {
    let nobody = u32::MAX;
    let entries = [
        (1, 6, nobody),
        (2, 6, WRITER),
        (4, group_rights, nobody),
        (16, 6, nobody),
        (32, 0, nobody),
    ];
    let bytes = entries.into_iter().flat_map(|(tag, rights, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    });
    2_u32.to_le_bytes().into_iter().chain(bytes).collect()
}

fn could_set_acl(sandbox: &Sandbox, name: &str, attribute: &str, acl: &[u8]) -> bool {
    let set = setxattr(sandbox.path(name), attribute, acl, XattrFlags::empty());
    set.inspect_err(|error| skip(&format!("ACLs: {error}"))).is_ok()
}

fn acl_of_old(sandbox: &Sandbox) -> Option<Vec<u8>> {
    let mut bytes = [0; 256];
    let length = getxattr(sandbox.path("shared/old"), ACCESS_ACL, &mut bytes).ok()?;
    Some(bytes[..length].to_vec())
}

#[test]
fn an_acl_is_kept_and_the_folders_is_not_added() {
    for (name, attribute, expected) in
        [("shared/old", ACCESS_ACL, Some(acl(0))), ("shared", DEFAULT_ACL, None)]
    {
        let sandbox = sandbox("");
        if could_set_acl(&sandbox, name, attribute, &acl(0)) {
            let before = owner_group_and_mode(&sandbox);
            sandbox.stdout("sudoku-transpose fixtures/solved.txt -o shared/old");
            assert_eq!((acl_of_old(&sandbox), owner_group_and_mode(&sandbox)), (expected, before));
        }
    }
}

#[test]
fn root_keeps_the_owner_and_the_group() {
    let Some(sandbox) = sandbox_for_two_users("chown 77:88 old; chmod 640 old") else { return };
    sandbox.stdout("sudoku-transpose fixtures/solved.txt -o shared/old");
    assert_eq!(owner_group_and_mode(&sandbox), (77, 88, 0o640));
}

#[test]
fn a_member_keeps_the_group_and_is_told_of_the_new_owner() {
    // The folder would give a new file its own group.
    let setup = format!("chgrp 88 .; chmod g+s .; chown 77:{WRITER} old; chmod 660 old");
    let Some(sandbox) = sandbox_for_two_users(&setup) else { return };
    let warning = "warning: shared/old was written, but its owner changed from user 77 to 1234\n";
    assert_eq!(replace_as_writer(&sandbox), (0, warning.to_owned()));
    assert_eq!(owner_group_and_mode(&sandbox), (WRITER, WRITER, 0o660));
}

#[test]
fn a_group_that_cannot_be_kept_gives_nobody_more_access() {
    for (before, after) in [(0o664, 0o644), (0o604, 0o600)] {
        let setup = format!("chown {WRITER}:88 old; chmod {before:o} old");
        let Some(sandbox) = sandbox_for_two_users(&setup) else { return };
        let (status, said) = replace_as_writer(&sandbox);
        assert!(status == 0 && said.contains("its group changed from 88 to 1234"), "{said}");
        assert_eq!(owner_group_and_mode(&sandbox), (WRITER, WRITER, after));
    }
    let Some(sandbox) = sandbox_for_two_users("chown 77:88 old") else { return };
    if could_set_acl(&sandbox, "shared/old", ACCESS_ACL, &acl(4)) {
        assert_eq!(replace_as_writer(&sandbox).0, 0);
        assert_eq!(acl_of_old(&sandbox), Some(acl(0)));
    }
}

#[test]
fn a_sticky_folder_or_a_read_only_file_refuses_and_no_litter_is_left() {
    for setup in ["chmod 666 old; chmod +t .", "chown 1234 old; chmod 444 old"] {
        let Some(sandbox) = sandbox_for_two_users(setup) else { return };
        let (status, said) = replace_as_writer(&sandbox);
        assert!(status == 2 && said.contains("cannot write"), "{said}");
        assert_eq!(sandbox.stdout("ls -A shared; cat shared/old"), "old\nprecious\n");
    }
}

#[test]
fn a_folder_that_cannot_be_synced_is_no_failure_to_write() {
    // Syncing a folder takes the right to read it.
    let Some(sandbox) = sandbox_for_two_users("chown 1234:1234 old; chmod 733 .") else { return };
    let (status, said) = replace_as_writer(&sandbox);
    assert!(status == 0 && said.contains("was written, but a power cut"), "{said}");
    assert_eq!(sandbox.read("shared/old"), sandbox.transposed_fixture());
}
