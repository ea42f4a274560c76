//! A file's POSIX access control list, which Linux keeps in an extended attribute.

use std::fs::File;
use std::io;

#[cfg(target_os = "linux")]
use rustix::{fs, io::Errno};

#[cfg(target_os = "linux")]
const ATTRIBUTE: &str = "system.posix_acl_access";
#[cfg(target_os = "linux")]
const LONGEST_ATTRIBUTE: usize = 64 << 10;

// After a header, each entry is a 16-bit tag, 16 bits of rights and a 32-bit id, little-endian.
const HEADER_LENGTH: usize = 4;
const ENTRY_LENGTH: usize = 8;
const TAG: usize = 0;
const RIGHTS: usize = 2;

const FILE_GROUP: u8 = 0x04;
const NAMED_GROUP: u8 = 0x08;
const MASK: u8 = 0x10;
const OTHERS: u8 = 0x20;

pub struct Acl(Vec<u8>);

impl Acl {
    /// Leaves the file's group and others only the rights that every group and others had, and
    /// returns those.
    pub fn restrict_group_and_others(&mut self) -> u32 {
        let entries = self.0.get_mut(HEADER_LENGTH..).unwrap_or_default();
        let shared = (entries.chunks_exact(ENTRY_LENGTH))
            .filter(|entry| matches!(entry[TAG], FILE_GROUP | NAMED_GROUP | MASK | OTHERS))
            .fold(0o7, |shared, entry| shared & entry[RIGHTS]);
        for entry in entries.chunks_exact_mut(ENTRY_LENGTH) {
            if matches!(entry[TAG], FILE_GROUP | OTHERS) {
                entry[RIGHTS] = shared;
            }
        }
        shared.into()
    }
}

#[cfg(target_os = "linux")]
impl Acl {
    pub fn of(file: &File) -> io::Result<Option<Self>> {
        let mut bytes = vec![0; LONGEST_ATTRIBUTE];
        match fs::fgetxattr(file, ATTRIBUTE, &mut bytes[..]) {
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(None),
            length => Ok(Some(Self(bytes[..length?].to_vec()))),
        }
    }

    /// Sets the ACL of `file`. `None` removes the one that a new file inherits from its folder.
    pub fn set(file: &File, acl: Option<&Self>) -> io::Result<()> {
        match acl {
            Some(acl) => Ok(fs::fsetxattr(file, ATTRIBUTE, &acl.0, fs::XattrFlags::empty())?),
            None => match fs::fremovexattr(file, ATTRIBUTE) {
                Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
                removed => Ok(removed?),
            },
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Acl {
    pub fn of(_: &File) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub fn set(_: &File, _: Option<&Self>) -> io::Result<()> {
        Ok(())
    }
}
