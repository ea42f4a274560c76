//! The generators' decisions, a byte each, so that a fuzzer can change one and keep the rest.

pub struct Choices<'a>(pub &'a mut dyn FnMut() -> u8);

impl Choices<'_> {
    pub fn below(&mut self, limit: usize) -> usize {
        usize::from(self.0()) % limit
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// For details that are not worth a choice each.
    pub fn rng(&mut self) -> fastrand::Rng {
        fastrand::Rng::with_seed(u64::from(self.0()))
    }

    /// As long as an MD5, SHA-1 or SHA-256 hash.
    pub fn hash(&mut self) -> String {
        let mut rng = self.rng();
        (0..self.pick(&[32, 40, 64])).map(|_| rng.digit(16)).collect()
    }

    /// For each of two or more records, whether to damage it. One is always left sound.
    pub fn damage_plan(&mut self) -> Vec<bool> {
        let (count, has_damage) = (2 + self.below(9), self.one_in(2));
        let sound = self.below(count);
        (0..count).map(|index| has_damage && index != sound && self.one_in(3)).collect()
    }
}
