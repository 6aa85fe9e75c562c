//! The nearest right spelling of a wrong word.

pub fn did_you_mean<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let wrong = wrong.to_lowercase();
    let distance = |word: &str| strsim::damerau_levenshtein(&wrong, &word.to_lowercase());
    known
        .into_iter()
        .map(|word| (distance(word.as_ref()), word.as_ref().to_owned()))
        .filter(|(distance, word)| *distance <= word.len().div_ceil(3) || (wrong.len() > 3 && word.starts_with(&wrong)))
        .min()
        .map(|(_, word)| format!("did you mean `{word}`?"))
}
