//! Who may read and write a file, carried over to the file that replaces it.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

use super::acl::Acl;

const SET_USER_ID: u32 = 0o4000;
const SET_GROUP_ID: u32 = 0o2000;
const OWNER_ONLY: u32 = 0o700;

pub struct Access {
    metadata: Metadata,
    acl: Option<Acl>,
}

impl Access {
    pub fn of(file: &File) -> io::Result<Self> {
        Ok(Self { metadata: file.metadata()?, acl: Acl::of(file)? })
    }

    /// Gives `file` this owner, group, mode and ACL. Returns a warning for each thing that could
    /// not be kept; nobody else gains access by such a change.
    pub fn give_to(self, file: &File) -> io::Result<Vec<String>> {
        let Self { metadata: old, mut acl } = self;
        // Two calls, since a user who may not give a file away may still choose among their groups.
        fchown(file, None, Some(old.gid())).ok();
        fchown(file, Some(old.uid()), None).ok();
        let (new, mut mode, mut changes) = (file.metadata()?, old.mode() & 0o7777, Vec::new());
        if new.uid() != old.uid() {
            mode &= !SET_USER_ID;
            changes.push(format!("its owner changed from user {} to {}", old.uid(), new.uid()));
        }
        if new.gid() != old.gid() {
            // People move into and out of the file's group, so both sides get only what both had.
            let shared = mode >> 3 & mode & 0o7;
            mode &= !SET_GROUP_ID;
            mode = match &mut acl {
                // With an ACL, the mode's group bits are the limit for all who are named in it.
                Some(acl) => mode & !0o7 | acl.restrict_group_and_others(),
                None => mode & !0o77 | shared << 3 | shared,
            };
            changes.push(format!(
                "its group changed from {} to {}, so the group and others now have only the \
                 access that both had",
                old.gid(),
                new.gid()
            ));
        }
        if let Err(error) = Acl::set(file, acl.as_ref()) {
            mode &= OWNER_ONLY;
            changes
                .push(format!("only its owner has access, as its ACL could not be kept: {error}"));
        }
        file.set_permissions(Permissions::from_mode(mode))?;
        if old.nlink() > 1 {
            changes.push("its other hard links keep the old content".to_owned());
        }
        Ok(changes)
    }
}
