//! Records laid end to end and named by their offsets.

use bytecell_formats::Word;
use bytemuck::NoUninit;

#[derive(Clone, Default)]
pub struct Blob {
    pub bytes: Vec<u8>,
}

impl Blob {
    /// Leaves room for a header of type `T`.
    pub fn after<T>() -> Self {
        Self {
            bytes: vec![0; size_of::<T>()],
        }
    }

    /// The offset of what is pushed next. A blob so long that this wraps fits no machine.
    pub fn end(&self) -> Word {
        Word::new(self.bytes.len() as u16)
    }

    pub fn push<T: NoUninit>(&mut self, records: &[T]) -> Word {
        let start = self.end();
        self.bytes.extend_from_slice(bytemuck::cast_slice(records));
        start
    }

    pub fn put<T: NoUninit>(&mut self, at: usize, records: &[T]) {
        self.bytes[at..][..size_of_val(records)].copy_from_slice(bytemuck::cast_slice(records));
    }
}
